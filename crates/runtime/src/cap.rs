//! How much memory an engine may take.

use std::sync::LazyLock;

use lifeleap_kernel::hardware::address_limit;
use lifeleap_pattern::{BigUint, Error, ErrorKind};
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Less than any default cap. Below it the system is not asked, which small runs would notice.
const SMALL: usize = 8 << 20;

/// An engine's cap on its memory: the caller's, or else half of what there is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cap(Option<usize>);

impl Cap {
    /// A cap of this many bytes.
    pub fn new(bytes: usize) -> Self {
        Self(Some(bytes))
    }

    /// The cap in bytes, unless it is the default.
    pub fn chosen(self) -> Option<usize> {
        self.0
    }

    /// What is left of the cap beside `bytes`. A little makes no difference to the default.
    #[must_use]
    pub fn less(self, bytes: usize) -> Self {
        if self.0.is_none() && bytes <= SMALL {
            self
        } else {
            Self::new(self.bytes().saturating_sub(bytes))
        }
    }

    /// The `other` cap, in a form that can be passed to an engine which has been given this one.
    #[must_use]
    pub fn replaced_by(self, other: Self) -> Self {
        if self.0.is_some() { Self::new(other.bytes()) } else { other }
    }

    /// The cap, in bytes.
    pub fn bytes(self) -> usize {
        static HALF: LazyLock<usize> = LazyLock::new(|| installed() / 2);
        self.0.unwrap_or_else(|| *HALF)
    }

    /// Whether `bytes` are within the cap.
    pub fn allows(self, bytes: usize) -> bool {
        (self.0.is_none() && bytes <= SMALL) || bytes <= self.bytes()
    }

    /// The error for a state that does not fit, since it would take `wanted` bytes.
    pub fn exceeded(self, wanted: usize, generation: &BigUint) -> Error {
        // An engine may have only a share of the cap that the user chose.
        let share = "that the memory cap leaves for it";
        let place = match self.bytes() {
            cap if wanted <= cap => "the memory that the system will give".to_owned(),
            cap if cap < 1 << 20 => format!("the {cap} bytes {share}"),
            cap => format!("the {} MiB {share}", cap >> 20),
        };
        let message = format!("at generation {generation} the pattern does not fit in {place}");
        Error::new(ErrorKind::OutOfMemory, message)
    }
}

/// The bytes that the machine has, or that its container or `ulimit -v` allows if those are fewer.
fn installed() -> usize {
    let Ok(mut system) = System::new() else { return usize::MAX };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = system.total_memory();
    if machine == 0 {
        return usize::MAX;
    }
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    let groups = [own_group, system.cgroup_limits()].into_iter().flatten();
    let least =
        groups.map(|group| group.total_memory).chain(address_limit()).fold(machine, u64::min);
    least.try_into().unwrap_or(usize::MAX)
}
