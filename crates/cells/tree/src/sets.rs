//! Disjoint sets of the numbers below some count.

/// Each number points to a lower one of its set, and the lowest to itself.
#[derive(Clone)]
pub struct Sets {
    lower: Vec<usize>,
    count: usize,
}

impl Sets {
    /// Each number in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { lower: (0..count).collect(), count }
    }

    /// The number of sets.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The lowest number in the set of `member`.
    #[inline]
    pub fn lowest(&mut self, mut member: usize) -> usize {
        while self.lower[member] != member {
            let next = self.lower[member];
            self.lower[member] = self.lower[next];
            member = next;
        }
        member
    }

    /// Makes one set of those that hold `a` and `b`.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.lowest(a), self.lowest(b));
        self.lower[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }

    /// For each number, which set it is in. Sets are counted from 0, by their lowest numbers.
    pub fn into_labels(self) -> Vec<usize> {
        let mut labels = self.lower;
        let mut fresh = 0;
        for member in 0..labels.len() {
            let is_lowest = labels[member] == member;
            labels[member] = if is_lowest { fresh } else { labels[labels[member]] };
            fresh += usize::from(is_lowest);
        }
        labels
    }
}
