//! [`Cap`]: how much memory an engine may take.

use std::sync::LazyLock;

use lifeleap_pattern::{BigUint, Error, ErrorKind};
use lifeleap_platform::memory;

/// Less than any default cap. Below it the system is not asked, which small runs would notice.
const SMALL: usize = 8 << 20;

/// An engine's cap on its memory: the caller's, or else half of what there is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// The cap, in bytes.
    pub fn bytes(self) -> usize {
        static HALF: LazyLock<usize> = LazyLock::new(|| memory::available() / 2);
        self.0.unwrap_or_else(|| *HALF)
    }

    /// Whether `bytes` are within the cap.
    pub fn allows(self, bytes: usize) -> bool {
        (self.0.is_none() && bytes <= SMALL) || bytes <= self.bytes()
    }

    /// The error for a state that does not fit, since it would take `wanted` bytes.
    pub fn exceeded(self, wanted: usize, generation: &BigUint) -> Error {
        let refusal = |place: &str| {
            let message = format!("at generation {generation} the pattern does not fit in {place}");
            Error::new(ErrorKind::OutOfMemory, message)
        };
        let cap = self.bytes();
        if wanted <= cap {
            return refusal("the memory that the system will give");
        }
        // An engine may have only a share of the cap that the user chose.
        let share =
            if cap < 1 << 20 { format!("{cap} bytes") } else { format!("{} MiB", cap >> 20) };
        refusal(&format!("the {share} that the memory cap leaves for it"))
            .with_setting("max_memory")
    }
}

impl From<Option<usize>> for Cap {
    fn from(bytes: Option<usize>) -> Self {
        Self(bytes)
    }
}
