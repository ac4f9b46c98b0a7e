//! What is timed.

use lifeleap::{BigUint, EngineKind, Pattern, Soup, catalog};

use super::Args;
use crate::failure::Result;

const DEFAULT_GENERATIONS: u32 = 10_000;

pub struct Workload {
    pub name: String,
    pub pattern: Pattern,
    pub generations: BigUint,
}

impl Workload {
    /// The user's patterns, or else a spread from regular to chaotic that every engine can finish.
    pub fn all(args: &Args) -> Result<Vec<Self>> {
        let sweep = |name: &str, pattern: Pattern, default: u32| {
            let mut all = args.generations.concat();
            if all.is_empty() {
                all.push(default.into());
            }
            let workload =
                |generations| Self { name: name.to_owned(), pattern: pattern.clone(), generations };
            Vec::from_iter(all.into_iter().map(workload))
        };
        let mut workloads = Vec::new();
        for path in &args.patterns {
            workloads.extend(sweep(
                &path.to_string_lossy(),
                args.read.load(path)?,
                DEFAULT_GENERATIONS,
            ));
        }
        if !workloads.is_empty() {
            return Ok(workloads);
        }
        let soup = Soup::new(1024, 1024).generate()?;
        let torus = soup.fit_to("B3/S23:T1024,1024".parse()?)?;
        let built_in = [
            sweep("gosper-gun", catalog::get("gosper-gun")?, 20_000),
            sweep("breeder", catalog::get("breeder")?, 5000),
            sweep("lidka", catalog::get("lidka")?, 30_000),
            sweep("soup 1024x1024", soup, 2000),
            sweep("torus 1024x1024", torus, 2000),
        ];
        Ok(built_in.into_iter().flatten().collect())
    }

    /// The engines that run the pattern's board.
    pub fn engines(&self) -> &'static [EngineKind] {
        match self.pattern.rule().board() {
            None => &[
                EngineKind::Sparse,
                EngineKind::HashLife,
                EngineKind::StreamLife,
                EngineKind::Auto,
            ],
            Some(_) => &[EngineKind::Bounded, EngineKind::Auto],
        }
    }
}
