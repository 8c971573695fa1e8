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

/// The numbers that self-play tunes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Params {
    /// The first window around the previous iteration's score.
    pub(super) aspiration_window: f32,

    /// Reverse futility pruning, per ply: how far above beta a static score may return at once.
    pub(super) futility_margin: f32,
    /// What that gains for each point by which the score is more uncertain than usual.
    pub(super) futility_uncertainty: f32,
    /// Razoring: how far below alpha a static score drops to the VCF search.
    pub(super) razor_base: f32,
    pub(super) razor_per_ply: f32,
    pub(super) razor_depth: f32,

    /// Late move pruning (LMP): how many moves a node tries once one is known not to lose.
    pub(super) lmp_base: f32,
    /// How that grows with the depth, where the position is improving and where it is not.
    pub(super) lmp_growth_improving: f32,
    pub(super) lmp_growth: f32,
    /// Policy pruning: how far below the first move's policy, in log-odds, a move is still tried.
    pub(super) policy_gap_base: f32,
    pub(super) policy_gap_per_ply: f32,
    /// Futility pruning: what that gap loses per unit by which the static score is below alpha.
    pub(super) policy_gap_deficit: f32,

    /// What the forced reply to a four gives back.
    pub(super) four_extension: f32,
    /// What a node gains for facing an open three.
    pub(super) three_extension: f32,
    /// What it gains per unit of log-odds by which its static score is more uncertain than usual.
    pub(super) uncertainty_extension: f32,
    /// What it gains where a fail high is expected.
    pub(super) cut_node_extension: f32,
    /// The depth from which a move far better than all others is extended, and how far, per ply.
    pub(super) singular_depth: f32,
    pub(super) singular_margin: f32,

    /// Internal iterative reduction (IIR): what a node loses for having no move in the table.
    pub(super) iir: f32,
    /// What a PV node loses.
    pub(super) pv_reduction: f32,
    /// What more it loses for each ply by which its entry in the table is stale.
    pub(super) stale_pv_reduction: f32,
    /// What a node's remaining moves lose each time that one raises alpha.
    pub(super) alpha_raise_reduction: f32,
    /// What a node loses for each uncertainty by which its static score is above beta.
    pub(super) surplus_reduction: f32,
    /// The same below beta.
    pub(super) deficit_reduction: f32,
    /// Late move reduction (LMR): what a move loses per unit of `ln(depth) * ln(place)`.
    pub(super) lmr_base: f32,
    /// The least depth that it leaves.
    pub(super) lmr_floor: f32,
    /// What a late move loses per unit of log-odds that its policy lies below the first move's.
    pub(super) lmr_policy_gap: f32,
    /// What it loses per unit of log-odds by which the static score is below alpha.
    pub(super) lmr_deficit: f32,
    /// What a late move loses where a fail high is expected. Below zero, it wins that much back.
    pub(super) lmr_cut_node: f32,
    /// What a late move wins back at a PV node.
    pub(super) lmr_pv_relief: f32,
    /// What a late move loses for making a four.
    pub(super) lmr_four: f32,
    /// What more a four loses when it only puts off the answer to an open three.
    pub(super) lmr_delaying_four: f32,
    /// What a late move wins back for making a three.
    pub(super) lmr_three_relief: f32,
    /// What it wins back where the node faces an open three, and so has few moves.
    pub(super) lmr_defence_relief: f32,
    /// What it wins back where the static score is not improving.
    pub(super) lmr_worsening_relief: f32,

    /// How much a move's recent refutations add to its policy.
    pub(super) history_weight: f32,
    /// The same for the other side's refutations on that square.
    pub(super) opposing_history_weight: f32,
    /// What a move's policy gains from having been the last to refute the previous move.
    pub(super) counter_move_bonus: f32,
    /// How much of the correction history is added to a static score.
    pub(super) correction_weight: f32,
}

impl Default for Params {
    /// The strongest that are known.
    fn default() -> Self {
        Self {
            aspiration_window: 27.0,
            futility_margin: 49.0,
            futility_uncertainty: 0.48,
            razor_base: 267.0,
            razor_per_ply: 103.0,
            razor_depth: 4.12,
            lmp_base: 2.74,
            lmp_growth_improving: 1.29,
            lmp_growth: 0.75,
            policy_gap_base: 5.32,
            policy_gap_per_ply: 0.55,
            policy_gap_deficit: 1.83,
            four_extension: 0.96,
            three_extension: -0.13,
            uncertainty_extension: 0.39,
            cut_node_extension: 0.27,
            singular_depth: 11.63,
            singular_margin: 1.17,
            iir: 0.5,
            pv_reduction: 0.15,
            stale_pv_reduction: 0.44,
            alpha_raise_reduction: 1.71,
            surplus_reduction: 0.29,
            deficit_reduction: 0.18,
            lmr_base: 0.84,
            lmr_floor: 0.06,
            lmr_policy_gap: 0.34,
            lmr_deficit: 0.32,
            lmr_cut_node: -0.45,
            lmr_pv_relief: 1.11,
            lmr_four: 0.62,
            lmr_delaying_four: 3.46,
            lmr_three_relief: 1.52,
            lmr_defence_relief: 0.2,
            lmr_worsening_relief: 0.1,
            history_weight: 1.89,
            opposing_history_weight: 0.53,
            counter_move_bonus: 223.0,
            correction_weight: 0.95,
        }
    }
}

impl Params {
    /// What levels 2 to 7 were rated with. These never change, and a new term is off here.
    pub(crate) const RATED: Self = Self {
        aspiration_window: 23.0,
        futility_margin: 78.0,
        futility_uncertainty: 0.0,
        razor_base: 134.0,
        razor_per_ply: 88.0,
        razor_depth: 2.51,
        lmp_base: 2.12,
        lmp_growth_improving: 1.13,
        lmp_growth: 0.83,
        policy_gap_base: 5.55,
        policy_gap_per_ply: 0.43,
        policy_gap_deficit: 0.0,
        four_extension: 1.09,
        three_extension: 0.42,
        uncertainty_extension: 0.0,
        cut_node_extension: 0.0,
        singular_depth: 10.64,
        singular_margin: 3.67,
        iir: 0.47,
        pv_reduction: 0.0,
        stale_pv_reduction: 0.0,
        alpha_raise_reduction: 0.0,
        surplus_reduction: 0.0,
        deficit_reduction: 0.0,
        lmr_base: 0.83,
        lmr_floor: 1.0,
        lmr_policy_gap: 0.48,
        lmr_deficit: 0.0,
        lmr_cut_node: 0.17,
        lmr_pv_relief: 1.76,
        lmr_four: 0.0,
        lmr_delaying_four: 1.38,
        lmr_three_relief: 0.0,
        lmr_defence_relief: 0.0,
        lmr_worsening_relief: 0.0,
        history_weight: 1.91,
        opposing_history_weight: 0.0,
        counter_move_bonus: 0.0,
        correction_weight: 0.0,
    };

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
