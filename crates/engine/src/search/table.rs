//! The hash table of searched positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{
    score::{is_loss, is_win},
    square::Square,
};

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
    pub fn settles(&self, target: i32) -> bool {
        self.bound != if self.score >= target { Bound::Upper } else { Bound::Lower }
    }
}

/// Each slot is one word, so that threads can share the table without locks. From the top:
/// 24 bits of hash, 16 of score, 10 of move, 8 of depth, 4 of age and 2 of bound.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

const NO_MOVE: u64 = Square::COUNT as u64 - 1;

#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    age: u64,
}

impl Table {
    /// Empties the table and gives it about this size.
    pub fn reset(&mut self, bytes: usize) {
        self.buckets.clear();
        self.buckets.resize_with((bytes / size_of::<Bucket>()).max(1), Bucket::default);
        self.age = 0;
    }

    pub const fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket>()
    }

    /// Marks what is stored as the first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 16;
    }

    /// What is known of a position that is `ply` moves from the root.
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let mut words = self.bucket(hash).0.iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| holds(word, hash))?;
        let best = word >> 14 & NO_MOVE;
        Some(Entry {
            best: (best != NO_MOVE).then(|| Square::from_index(best as usize)),
            score: shift_result(i32::from((word >> 24) as i16), -(ply as i32)),
            depth: i32::from((word >> 6) as i8),
            bound: [Bound::Exact, Bound::Upper, Bound::Lower, Bound::Exact][word as usize & 3],
        })
    }

    pub fn store(&self, hash: u64, ply: usize, entry: Entry) {
        let slots = &self.bucket(hash).0;
        let worth = |word: u64| match word {
            _ if holds(word, hash) => i32::MIN,
            0 => i32::MIN + 1,
            _ => i32::from((word >> 6) as i8) - 4 * (self.age.wrapping_sub(word >> 2) % 16) as i32,
        };
        let slot = slots.iter().min_by_key(|slot| worth(slot.load(Relaxed))).unwrap_or(&slots[0]);
        let old = Some(slot.load(Relaxed)).filter(|&word| holds(word, hash));
        let deeper = |word: u64| i32::from((word >> 6) as i8) > entry.depth + 2;
        if entry.bound != Bound::Exact && old.is_some_and(deeper) {
            return;
        }
        let best = entry.best.map(|square| square.index() as u64);
        let best = best.or(old.map(|word| word >> 14 & NO_MOVE)).unwrap_or(NO_MOVE);
        let score = u64::from(shift_result(entry.score, ply as i32) as u16);
        let depth = u64::from(entry.depth.clamp(-128, 127) as u8);
        let word = hash << 40 | score << 24 | best << 14 | depth << 6 | self.age << 2;
        slot.store(word | entry.bound as u64, Relaxed);
    }

    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }
}

const fn holds(word: u64, hash: u64) -> bool {
    word != 0 && word >> 40 == hash & 0xFF_FFFF
}

/// A forced result is stored by its distance from the position, and used by that from the root.
const fn shift_result(score: i32, plies: i32) -> i32 {
    score + plies * (is_win(score) as i32 - is_loss(score) as i32)
}
