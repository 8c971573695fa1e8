//! How the engine plays at each rating: what it fails to look at, and how far it searches.

use std::time::Duration;

use fastrand::Rng;

use crate::Limits;

/// How long level 8 thinks.
const STRONGEST_TIME: Duration = Duration::from_millis(900);
/// Generous, to cover slow machines.
const TIME_PER_NODE: Duration = Duration::from_micros(3);

/// The profiles that matches have rated, weakest first. Those between them are interpolated.
///
/// Stored ratings were earned against these, so they never change. Levels 1 to 7 are among them.
const RUNGS: [(u16, Profile); 11] = [
    (100, Profile { oversight_rate: 0.8, ..Profile::glancing(1.0, 300) }),
    (400, Profile::glancing(1.0, 300)),
    (865, Profile::glancing(0.6, 300)),
    (1290, Profile::glancing(0.1, 240)),
    (1520, Profile { beginner_rate: 0.045, depth: Some(2.1), ..Profile::searching(500, 175) }),
    (1735, Profile { depth: Some(3.0), ..Profile::searching(800, 120) }),
    (1900, Profile { depth: Some(4.3), ..Profile::searching(1_000, 85) }),
    (2050, Profile::searching(1_200, 50)),
    (2430, Profile::searching(7_000, 24)),
    (2795, Profile::searching(50_000, 12)),
    (3000, Profile::searching(300_000, 8)),
];

/// The depth that stands for no limit, when a limit is being lifted by degrees.
const AMPLE_DEPTH: f32 = 7.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Profile {
    /// The share of its moves on which it does not look ahead, and plays as level 1 does.
    pub beginner_rate: f32,
    /// The chance that on such a move it overlooks the lines in any one direction.
    pub oversight_rate: f32,
    /// The most that it may overrate a move by, in score points.
    pub noise: i32,
    /// The most plies that it looks ahead. A fraction is the share of moves that get one more.
    depth: Option<f32>,
    /// How many positions it searches. With none, it searches for [`STRONGEST_TIME`].
    nodes: Option<u64>,
}

impl Profile {
    /// Level 8.
    pub const STRONGEST: Self = Self { nodes: None, ..Self::searching(0, 6) };

    const fn searching(nodes: u64, noise: i32) -> Self {
        Self { beginner_rate: 0.0, oversight_rate: 0.0, noise, depth: None, nodes: Some(nodes) }
    }

    /// Looks one ply ahead, when it looks at all.
    const fn glancing(beginner_rate: f32, noise: i32) -> Self {
        Self { beginner_rate, depth: Some(1.0), ..Self::searching(300, noise) }
    }

    pub fn rated(rating: u16) -> Self {
        let above = RUNGS.partition_point(|&(rung, _)| rung < rating).min(RUNGS.len() - 1);
        let (upper_rating, upper) = RUNGS[above];
        if above == 0 || upper_rating <= rating {
            return upper;
        }
        let (lower_rating, lower) = RUNGS[above - 1];
        let share = f32::from(rating - lower_rating) / f32::from(upper_rating - lower_rating);
        lower.towards(upper, share)
    }

    /// The profile that is this `share` of the way to `upper`.
    fn towards(self, upper: Self, share: f32) -> Self {
        let between = |low: f32, high: f32| low + (high - low) * share;
        // Strength goes with the logarithm of the nodes. Whole hundreds keep out the last bits of
        // `powf`, which differ between platforms.
        let nodes = self.nodes.zip(upper.nodes).map(|(low, high)| {
            let nodes = low as f64 * (high as f64 / low as f64).powf(share.into());
            100 * (nodes / 100.0).round() as u64
        });
        Self {
            beginner_rate: between(self.beginner_rate, upper.beginner_rate),
            oversight_rate: between(self.oversight_rate, upper.oversight_rate),
            noise: between(self.noise as f32, upper.noise as f32).round() as i32,
            depth: self.depth.map(|depth| between(depth, upper.depth.unwrap_or(AMPLE_DEPTH))),
            nodes,
        }
    }

    /// Whether this move is made without looking ahead. Every profile that can search draws a number,
    /// as the levels did when they were rated.
    pub fn is_beginners_move(&self, rng: &mut Rng) -> bool {
        self.beginner_rate >= 1.0 || rng.f32() < self.beginner_rate
    }

    /// The limits of one move's search.
    pub fn limits(&self, rng: &mut Rng) -> Limits {
        let plies = |depth: f32| depth as u8 + u8::from(happens(depth.fract(), rng));
        Limits {
            depth: self.depth.map(plies),
            nodes: self.nodes,
            time: self.nodes.is_none().then_some(STRONGEST_TIME),
            ..Limits::default()
        }
    }

    pub fn effort(&self) -> Duration {
        let Some(nodes) = self.nodes else { return STRONGEST_TIME };
        let searched = if self.beginner_rate < 1.0 { nodes as u32 } else { 0 };
        Duration::from_millis(1) + searched * TIME_PER_NODE
    }
}

/// Whether an event of this chance happens. One with no chance draws no number.
pub fn happens(chance: f32, rng: &mut Rng) -> bool {
    chance > 0.0 && rng.f32() < chance
}
