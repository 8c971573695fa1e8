//! A seat's part in a game under any opening.

use std::time::Duration;

use fastrand::Rng;
use gomoku_rules::referee::{Choice, Game, Opening, OpeningStep, Play, Zone};

use super::{Judge, renju::Opener};
use crate::{Engine, Limits, Strength};

/// A judgement searches as many positions as a move does, but no fewer than the first of these.
/// Level 8, which goes by time, searches the second.
const LEAST_NODES: u64 = 1_200;
const STRONGEST_NODES: u64 = 300_000;
/// A generous estimate for a judgement with the fewest positions.
const LEAST_EFFORT: Duration = Duration::from_millis(5);
/// The same for a step of swap or swap2, which is alike at every strength.
const SWAP_EFFORT: Duration = Duration::from_millis(300);

impl Engine {
    /// What the seat to act does next: a move, a pass, a step of the opening, or all the stones that
    /// it has yet to place in swap or swap2. There is nothing if the game is not being played.
    ///
    /// The same seat may still be to act after these. They depend on `strength`, `seed` and
    /// `limits` as a [reply](Self::reply_at) does.
    ///
    /// ```
    /// use gomoku_engine::{Engine, Limits, Strength};
    /// use gomoku_rules::{Position, Rule, Size, Timestamp, referee::*};
    ///
    /// let now = Timestamp::from_millis(0);
    /// let position = Position::new(Rule::Renju, Size::default());
    /// let mut game = Game::new(position, Terms::new(Opening::Soosyrv8, None))?;
    /// game.begin(now);
    /// let mut engine = Engine::new();
    /// while game.opening_step().is_some() {
    ///     for play in engine.next_plays(&game, Strength::default(), 7, Limits::default()) {
    ///         game.act(game.seat_to_act(), Action::Play(play), now)?;
    ///     }
    /// }
    /// assert_eq!(game.position().moves().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_plays(
        &mut self,
        game: &Game,
        strength: Strength,
        seed: u64,
        limits: Limits,
    ) -> Vec<Play> {
        if game.ensure_playing().is_err() {
            return Vec::new();
        }
        let position = game.position();
        let play = match (game.terms().opening, game.opening_step()) {
            (Opening::Swap | Opening::Swap2, Some(OpeningStep::Place { stones_left, .. })) => {
                let stones = self.balanced_moves(position, stones_left, seed, limits);
                return stones.into_iter().map(Play::Stone).collect();
            }
            (Opening::Swap | Opening::Swap2, Some(_)) => {
                Some(Play::Choice(Choice::Take(self.better_color(position, limits))))
            }
            (opening, Some(step)) if opening.is_for_renju() => {
                let rng = Rng::with_seed(seed ^ self.repeatable.board(position).hash());
                Opener { judge: self.judge(strength, limits), game, rng }.play(step)
            }
            (_, Some(OpeningStep::Place { zone, .. })) if zone != Zone::Anywhere => {
                let best = self.judge(strength, limits).best_points(position, zone, 1);
                best.first().map(|candidate| Play::Stone(candidate.point))
            }
            // To pass back is to take a draw.
            _ if follows_a_pass(game)
                && !self
                    .judge(strength, limits.clone())
                    .can_expect_to_win(position, position.turn()) =>
            {
                Some(Play::Pass)
            }
            _ => self.reply_at(position, strength, seed, limits).map(Play::Stone),
        };
        Vec::from_iter(play)
    }

    fn judge(&mut self, strength: Strength, limits: Limits) -> Judge<'_> {
        let move_limits = strength.profile().limits(&mut Rng::with_seed(0));
        let nodes = move_limits.nodes.unwrap_or(STRONGEST_NODES).max(LEAST_NODES);
        Judge::new(&mut self.repeatable, nodes, limits)
    }
}

impl Strength {
    /// A generous estimate of how long the next turn in `game` takes, with all its steps.
    #[must_use]
    pub fn effort_in(self, game: &Game) -> Duration {
        let is_opening = game.opening_step().is_some();
        if is_opening && matches!(game.terms().opening, Opening::Swap | Opening::Swap2) {
            self.effort() + SWAP_EFFORT
        } else if is_opening || follows_a_pass(game) {
            // No turn has more than two steps that search.
            2 * self.effort().max(LEAST_EFFORT)
        } else {
            self.effort()
        }
    }
}

fn follows_a_pass(game: &Game) -> bool {
    let position = game.position();
    position.passes().last().is_some_and(|pass| pass.after == position.moves().len())
}
