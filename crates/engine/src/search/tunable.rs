//! The search's parameters, as a tuner sees them.

use super::Params;

/// One parameter.
pub struct Tunable<'a> {
    /// The name of its field.
    pub name: &'static str,
    /// The field itself.
    pub value: &'a mut f32,
    /// How far a tuner varies it.
    pub step: f32,
}

impl Params {
    /// Every parameter.
    pub fn tunables(&mut self) -> Vec<Tunable<'_>> {
        let tunable = |name, value, step| Tunable { name, value, step };
        vec![
            tunable("aspiration_window", &mut self.aspiration_window, 10.0),
            tunable("futility_margin", &mut self.futility_margin, 22.0),
            tunable("futility_uncertainty", &mut self.futility_uncertainty, 0.25),
            tunable("razor_base", &mut self.razor_base, 35.0),
            tunable("razor_per_ply", &mut self.razor_per_ply, 22.0),
            tunable("razor_depth", &mut self.razor_depth, 1.2),
            tunable("lmp_base", &mut self.lmp_base, 1.0),
            tunable("lmp_growth_improving", &mut self.lmp_growth_improving, 0.4),
            tunable("lmp_growth", &mut self.lmp_growth, 0.2),
            tunable("policy_gap_base", &mut self.policy_gap_base, 1.5),
            tunable("policy_gap_per_ply", &mut self.policy_gap_per_ply, 0.35),
            tunable("policy_gap_deficit", &mut self.policy_gap_deficit, 2.0),
            tunable("four_extension", &mut self.four_extension, 0.3),
            tunable("three_extension", &mut self.three_extension, 0.3),
            tunable("uncertainty_extension", &mut self.uncertainty_extension, 0.5),
            tunable("cut_node_extension", &mut self.cut_node_extension, 0.3),
            tunable("singular_depth", &mut self.singular_depth, 1.8),
            tunable("singular_margin", &mut self.singular_margin, 2.0),
            tunable("iir", &mut self.iir, 0.45),
            tunable("pv_reduction", &mut self.pv_reduction, 0.2),
            tunable("stale_pv_reduction", &mut self.stale_pv_reduction, 0.2),
            tunable("alpha_raise_reduction", &mut self.alpha_raise_reduction, 0.5),
            tunable("surplus_reduction", &mut self.surplus_reduction, 0.3),
            tunable("deficit_reduction", &mut self.deficit_reduction, 0.25),
            tunable("lmr_base", &mut self.lmr_base, 0.25),
            tunable("lmr_floor", &mut self.lmr_floor, 0.6),
            tunable("lmr_policy_gap", &mut self.lmr_policy_gap, 0.2),
            tunable("lmr_deficit", &mut self.lmr_deficit, 0.4),
            tunable("lmr_cut_node", &mut self.lmr_cut_node, 0.6),
            tunable("lmr_pv_relief", &mut self.lmr_pv_relief, 0.6),
            tunable("lmr_four", &mut self.lmr_four, 0.6),
            tunable("lmr_delaying_four", &mut self.lmr_delaying_four, 0.9),
            tunable("lmr_three_relief", &mut self.lmr_three_relief, 0.4),
            tunable("lmr_defence_relief", &mut self.lmr_defence_relief, 0.4),
            tunable("lmr_worsening_relief", &mut self.lmr_worsening_relief, 0.4),
            tunable("history_weight", &mut self.history_weight, 0.5),
            tunable("opposing_history_weight", &mut self.opposing_history_weight, 0.5),
            tunable("counter_move_bonus", &mut self.counter_move_bonus, 60.0),
            tunable("correction_weight", &mut self.correction_weight, 0.25),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_is_listed_under_its_own_name() {
        let mut params = Params::default();
        let fields: Vec<_> =
            params.tunables().iter().map(|it| format!("{}: {:?}", it.name, it.value)).collect();
        assert_eq!(format!("{params:?}"), format!("Params {{ {} }}", fields.join(", ")));
    }
}
