//! What one search has learnt of the quiet positions that it met, which it meets again at each depth.

use crate::eval::Evaluation;

/// Few enough to stay in the processor's cache.
const MAX_SLOTS: u64 = 1 << 15;

/// What is known of a position in which the side to move has no quick win and faces no four.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quiet {
    pub evaluation: Evaluation,
    /// How many nodes it took to find that there is no VCF, if that is known.
    pub failed_vcf: Option<u8>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The high half of the hash. The low half picks the slot.
    check: u32,
    score: i16,
    uncertainty: i16,
    failed_vcf: Option<u8>,
}

pub struct EvalCache(Vec<Slot>);

impl EvalCache {
    /// A cache for a search of at most this many `nodes`.
    pub fn new(nodes: Option<u64>) -> Self {
        let slots = nodes.unwrap_or(MAX_SLOTS).clamp(1, MAX_SLOTS).next_power_of_two();
        Self(vec![Slot::default(); slots as usize])
    }

    pub fn get(&self, hash: u64) -> Option<Quiet> {
        let Slot { check, score, uncertainty, failed_vcf } = self.0[self.index(hash)];
        let evaluation = Evaluation { score: score.into(), uncertainty: uncertainty.into() };
        (check == (hash >> 32) as u32).then_some(Quiet { evaluation, failed_vcf })
    }

    pub fn insert(&mut self, hash: u64, quiet: Quiet) {
        let index = self.index(hash);
        self.0[index] = Slot {
            check: (hash >> 32) as u32,
            score: quiet.evaluation.score as i16,
            uncertainty: quiet.evaluation.uncertainty as i16,
            failed_vcf: quiet.failed_vcf,
        };
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }
}
