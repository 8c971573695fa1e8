//! What an opening leaves open for one stone. The search and the solver know nothing of openings.

use gomoku_rules::{
    Position, Timestamp,
    referee::{Action, Game, Opening, OpeningStep, Play, Terms},
};

use crate::square::{Square, SquareSet};

/// A stone of an opening that has zones or proposals. No proof holds before it, as later stones may
/// not be free either.
pub struct Restriction {
    /// A placing, a proposal or a selection.
    pub step: OpeningStep,
    /// The vacant points that the stone may not go on.
    pub barred: SquareSet,
}

impl Restriction {
    /// The restriction on the stone that follows `ply` others in `game`.
    pub fn at(game: &Game, ply: usize) -> Option<Self> {
        let opening = game.terms().opening;
        if matches!(opening, Opening::Free | Opening::Swap | Opening::Swap2) {
            return None;
        }
        let empty = Position::new(game.position().rule(), game.position().size());
        let mut replay = Game::new(empty, Terms::new(opening, None)).ok()?;
        let now = Timestamp::from_millis(0);
        replay.begin(now);

        let mut plays = game.steps().iter().map(|step| step.play);
        loop {
            let step = replay.opening_step()?;
            let is_reached = replay.position().moves().len() == ply;
            let made = plays.next().filter(|play| !is_reached || play.stone().is_none());
            let Some(play) = made.or_else(|| any_answer(step)) else {
                return Some(Self::of(&replay, step));
            };
            replay.act(step.seat(), Action::Play(play), now).ok()?;
        }
    }

    fn of(game: &Game, step: OpeningStep) -> Self {
        let allowed: SquareSet = game.legal_points().map(Square::from).collect();
        let vacant = game.position().board().vacancies().map(Square::from);
        Self { step, barred: vacant.filter(|&square| !allowed.contains(square)).collect() }
    }

    /// Whether the stone is picked by the opponent of its colour.
    pub const fn is_selection(&self) -> bool {
        matches!(self.step, OpeningStep::Select { .. })
    }
}

/// A way past a step that has no points to it.
fn any_answer(step: OpeningStep) -> Option<Play> {
    match step {
        OpeningStep::Choose { choices, .. } => choices.first().copied().map(Play::Choice),
        OpeningStep::Declare { min, .. } => Some(Play::Declare(min)),
        _ => None,
    }
}
