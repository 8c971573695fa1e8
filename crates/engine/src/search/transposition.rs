//! The transposition table: what searches have found, by Zobrist hash.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    score::{is_loss, is_win},
    square::Square,
};

/// How many generations a slot can tell apart.
const GENERATIONS: u64 = 16;
/// How many plies of depth make up for being one generation older, when a slot is to be replaced.
const PLIES_PER_GENERATION: i32 = 4;

/// How a stored score relates to the true one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Square>,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the true score is known to be on the same side of `target` as the stored one.
    pub fn decides(&self, target: i32) -> bool {
        if self.score >= target { self.bound != Bound::Upper } else { self.bound != Bound::Lower }
    }
}

/// An entry in one word, so that threads can share the table without locks. From the top:
/// 24 bits of hash, 16 of score, 10 of move, 8 of depth, 4 of generation and 2 of bound.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    const NO_MOVE: u64 = Square::COUNT as u64 - 1;

    fn new(hash: u64, entry: Entry, generation: u64) -> Self {
        let score = u64::from(entry.score as u16);
        let best = entry.best.map_or(Self::NO_MOVE, |square| square.index() as u64);
        let depth = u64::from(entry.depth.clamp(-128, 127) as u8);
        let bound = entry.bound as u64;
        Self(hash << 40 | score << 24 | best << 14 | depth << 6 | generation << 2 | bound)
    }

    fn load(slot: &AtomicU64) -> Self {
        Self(slot.load(Relaxed))
    }

    const fn is_empty(self) -> bool {
        self.0 == 0
    }

    const fn holds(self, hash: u64) -> bool {
        !self.is_empty() && self.0 >> 40 == hash & 0xFF_FFFF
    }

    /// How many generations before `generation` it was stored.
    const fn age(self, generation: u64) -> i32 {
        (generation.wrapping_sub(self.0 >> 2) % GENERATIONS) as i32
    }

    fn entry(self) -> Entry {
        let best = self.0 >> 14 & Self::NO_MOVE;
        Entry {
            best: (best != Self::NO_MOVE).then(|| Square::from_index(best as usize)),
            score: i32::from((self.0 >> 24) as i16),
            depth: i32::from((self.0 >> 6) as i8),
            bound: match self.0 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
        }
    }
}

/// The slots that a position may be stored in.
#[derive(Default)]
#[repr(align(32))]
struct Cluster([AtomicU64; 4]);

#[derive(Default)]
pub struct TranspositionTable {
    clusters: Vec<Cluster>,
    generation: u64,
}

impl TranspositionTable {
    /// Empties the table and gives it about this size.
    pub fn reset(&mut self, bytes: usize) {
        self.clusters.clear();
        self.clusters.resize_with(cluster_count(bytes), Cluster::default);
        self.generation = 0;
    }

    /// Whether the table is at least as large as a [`reset`](Self::reset) to this size makes it.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.clusters.len() >= cluster_count(bytes)
    }

    /// Marks what is stored as the first to be replaced.
    pub fn new_generation(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// Starts to load the position's entry from memory, where the processor can be asked to.
    pub fn prefetch(&self, hash: u64) {
        let cluster = std::ptr::from_ref(self.cluster(hash));
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
            sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(cluster.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = cluster;
    }

    /// What is known of a position that is `ply` moves from the root.
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.cluster(hash).0.iter().map(Packed::load);
        let entry = slots.find(|packed| packed.holds(hash))?.entry();
        Some(Entry { score: shift_mate(entry.score, -(ply as i32)), ..entry })
    }

    pub fn store(&self, hash: u64, ply: usize, mut entry: Entry) {
        let slot = self.slot_to_replace(hash);
        let old = Packed::load(slot);
        if old.holds(hash) {
            let old = old.entry();
            if entry.bound != Bound::Exact && old.depth > entry.depth + 2 {
                return;
            }
            entry.best = entry.best.or(old.best);
        }
        entry.score = shift_mate(entry.score, ply as i32);
        slot.store(Packed::new(hash, entry, self.generation).0, Relaxed);
    }

    /// The position's own slot, or else an empty one, or else the shallowest and oldest.
    fn slot_to_replace(&self, hash: u64) -> &AtomicU64 {
        let priority = |slot: &&AtomicU64| match Packed::load(slot) {
            packed if packed.holds(hash) => i32::MIN,
            packed if packed.is_empty() => i32::MIN + 1,
            packed => packed.entry().depth - PLIES_PER_GENERATION * packed.age(self.generation),
        };
        let slots = &self.cluster(hash).0;
        slots.iter().min_by_key(priority).unwrap_or(&slots[0])
    }

    fn cluster(&self, hash: u64) -> &Cluster {
        &self.clusters[((u128::from(hash) * self.clusters.len() as u128) >> 64) as usize]
    }
}

fn cluster_count(bytes: usize) -> usize {
    (bytes / size_of::<Cluster>()).max(1)
}

/// A forced result is stored by its distance from the position, and used by that from the root.
const fn shift_mate(score: i32, plies: i32) -> i32 {
    if is_win(score) {
        score + plies
    } else if is_loss(score) {
        score - plies
    } else {
        score
    }
}
