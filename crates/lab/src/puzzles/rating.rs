//! A puzzle's rating, from how the engine's levels do at it.

use std::collections::{HashMap, hash_map::Entry};

use anyhow::Result;
use gomoku_engine::{Engine, Level};
use gomoku_puzzles::{Goal, Judgement, Puzzle, Status};
use gomoku_rules::{Point, Position};

/// How often each of levels 1 to 7 tries. Level 8 is left out, as its play depends on the machine.
const TRIES: [u32; 7] = [10, 10, 10, 5, 3, 2, 1];
const DEFENDER: Level = Level::new(5).expect("a level");

/// The rating at which the levels would be expected to solve `puzzle` as often as they do.
pub fn rate(engine: &mut Engine, puzzle: &Puzzle) -> Result<u16> {
    let mut trial = Trial { engine, puzzle, judgements: HashMap::new() };
    let mut shares = Vec::new();
    for (level, tries) in Level::all().zip(TRIES) {
        // Once two levels running have never failed, the slower ones above are spared.
        if shares.ends_with(&[1.0, 1.0]) {
            shares.push(1.0);
            continue;
        }
        let mut solved = 0;
        for seed in 0..tries {
            solved += u32::from(trial.solves(level, seed.into())?);
        }
        shares.push(f64::from(solved) / f64::from(tries));
    }
    Ok(performance(shares.iter().sum()))
}

/// The Elo rating against which the levels' expected scores add up to `score`, from 200 to 3000.
fn performance(score: f64) -> u16 {
    let expected = |rating: u16| -> f64 {
        let lead = |level: Level| f64::from(level.rating()) - f64::from(rating);
        let chance = |level| 1.0 / (1.0 + 10_f64.powf(-lead(level) / 400.0));
        Level::all().take(TRIES.len()).map(chance).sum()
    };
    (200..3_000).step_by(10).find(|&rating| expected(rating) <= score).unwrap_or(3_000)
}

/// The levels' tries at one puzzle.
struct Trial<'a> {
    engine: &'a mut Engine,
    puzzle: &'a Puzzle,
    /// By line. Most tries repeat an earlier one's.
    judgements: HashMap<Vec<Point>, Judgement>,
}

impl Trial<'_> {
    /// Whether `level` makes five in time against the puzzle's replies.
    fn solves(&mut self, level: Level, seed: u64) -> Result<bool> {
        let mut position = self.puzzle.position();
        while let Some(point) = self.engine.reply(&position, level, seed) {
            let judgement = self.judge([position.moves(), &[point]].concat())?;
            match judgement.status {
                Status::Continue => position = judgement.position,
                // A level cannot be told to play only fours, and threes may win as soon.
                Status::Wrong if self.puzzle.goal() == Goal::Vcf => {
                    position.play(point)?;
                    return self.wins_in_time(position, level, seed);
                }
                status => return Ok(status == Status::Solved),
            }
        }
        Ok(false)
    }

    fn judge(&mut self, line: Vec<Point>) -> Result<Judgement> {
        Ok(match self.judgements.entry(line) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let judgement = self.puzzle.judge(new.key())?;
                new.insert(judgement).clone()
            }
        })
    }

    /// Plays on from `position`, with a strong level as the defender, until the solver's stones run out.
    fn wins_in_time(&mut self, mut position: Position, level: Level, seed: u64) -> Result<bool> {
        let solver = self.puzzle.start().first;
        while position.moves().len() < 2 * usize::from(self.puzzle.moves()) {
            let mover = if position.turn() == solver { level } else { DEFENDER };
            let Some(point) = self.engine.reply(&position, mover, seed) else { break };
            position.play(point)?;
        }
        Ok(position.winner() == Some(solver))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_rated_between_the_levels_that_fail_and_those_that_solve_it() {
        assert_eq!(performance(7.0), 200);
        assert!((865..1290).contains(&performance(5.0)));
        assert!((2050..2430).contains(&performance(2.0)));
        assert_eq!(performance(0.0), 3_000);
    }
}
