//! Every number that shapes the search tree. Depths are in plies, margins in score points.

use std::sync::LazyLock;

use crate::score::SCALE;

/// The longest line that the search follows.
pub const MAX_PLY: usize = 120;
pub const MAX_DEPTH: u8 = 100;
/// The depth from which the root searches a window around the previous iteration's score.
pub const ASPIRATION_DEPTH: u8 = 5;
/// How many fours in a row the quiescence search tries.
pub const MAX_VCF_FOURS: u8 = 12;

/// Declares each parameter with its value, and the step by which a tuner varies it.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// The numbers that self-play tunes.
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct Params {
            $($(#[$doc])* pub(super) $name: f32,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        #[cfg(feature = "training")]
        impl Params {
            /// Each parameter's name, value and step.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut f32, f32)> {
                [$((stringify!($name), &mut self.$name, $step),)*].into_iter()
            }
        }
    };
}

params! {
    /// The first window around the previous iteration's score.
    aspiration_window = 23.0, step 10.0;

    /// Reverse futility pruning, per ply: how far above beta a static score may return at once.
    futility_margin = 78.0, step 22.0;
    /// Razoring: how far below alpha a static score drops to the VCF search.
    razor_base = 134.0, step 35.0;
    razor_per_ply = 88.0, step 22.0;
    razor_depth = 2.51, step 1.2;

    /// Late move pruning (LMP): how many moves a node tries once one is known not to lose.
    lmp_base = 2.12, step 1.0;
    /// How that grows with the depth, where the position is improving and where it is not.
    lmp_growth_improving = 1.13, step 0.4;
    lmp_growth = 0.83, step 0.2;
    /// Policy pruning: how far below the first move's policy, in log-odds, a move is still tried.
    policy_gap_base = 5.55, step 1.5;
    policy_gap_per_ply = 0.43, step 0.35;

    /// What the forced reply to a four gives back.
    four_extension = 1.09, step 0.3;
    /// What a node gains for facing an open three.
    three_extension = 0.42, step 0.3;
    /// The depth from which a move far better than all others is extended, and how far, per ply.
    singular_depth = 10.64, step 1.8;
    singular_margin = 3.67, step 2.0;

    /// Internal iterative reduction (IIR): what a node loses for having no move in the table.
    iir = 0.47, step 0.45;
    /// Late move reduction (LMR): what a move loses per unit of `ln(depth) * ln(place)`.
    lmr_base = 0.83, step 0.25;
    /// What a late move loses per unit of log-odds that its policy lies below the first move's.
    lmr_policy_gap = 0.48, step 0.2;
    /// What a late move loses where a fail high is expected, and wins back at a PV node.
    lmr_cut_node = 0.17, step 0.6;
    lmr_pv_relief = 1.76, step 0.6;
    /// What a four loses when it only puts off the answer to an open three.
    lmr_delaying_four = 1.38, step 0.9;
    /// How much a move's recent refutations add to its policy.
    history_weight = 1.91, step 0.5;
}

impl Params {
    /// How many moves a node tries once one of them is known not to lose.
    pub(super) fn move_limit(&self, depth: f32, improving: bool) -> usize {
        static GROWTH: LazyLock<[f32; 64]> =
            LazyLock::new(|| std::array::from_fn(|depth| (depth as f32).powf(1.4)));
        let rate = if improving { self.lmp_growth_improving } else { self.lmp_growth };
        (self.lmp_base + rate * GROWTH[(depth as usize).min(63)]).max(1.0) as usize
    }

    /// How far below the first move's policy, in score points, a move is still tried.
    pub(super) fn max_policy_gap(&self, depth: f32) -> f32 {
        SCALE * (self.policy_gap_base + self.policy_gap_per_ply * depth)
    }

    /// What the move in place `number` loses.
    pub(super) fn late_move_reduction(&self, depth: f32, number: usize) -> f32 {
        static LOGS: LazyLock<[f32; 64]> =
            LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f32).ln()));
        self.lmr_base * LOGS[(depth as usize).min(63)] * LOGS[number.min(63)]
    }
}
