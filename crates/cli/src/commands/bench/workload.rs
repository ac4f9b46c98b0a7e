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
        let workload = |name: &str, pattern, generations: u32| {
            let generations = args.generations.clone().unwrap_or(generations.into());
            Self { name: name.to_owned(), pattern, generations }
        };
        if !args.patterns.is_empty() {
            let loaded = args.patterns.iter().map(|path| {
                Ok(workload(&path.to_string_lossy(), args.read.load(path)?, DEFAULT_GENERATIONS))
            });
            return loaded.collect();
        }
        let soup = Soup::new(1024, 1024).generate()?;
        let torus = soup.fit_to("B3/S23:T1024,1024".parse()?)?;
        Ok(vec![
            workload("gosper-gun", catalog::get("gosper-gun")?, 20_000),
            workload("breeder", catalog::get("breeder")?, 5000),
            workload("lidka", catalog::get("lidka")?, 30_000),
            workload("soup 1024x1024", soup, 2000),
            workload("torus 1024x1024", torus, 2000),
        ])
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
