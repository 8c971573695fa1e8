//! A puzzle's rating, from how the engine's levels do at it.

use std::collections::{HashMap, hash_map::Entry};

use anyhow::Result;
use gomoku_engine::{Engine, Level};
use gomoku_puzzles::{Goal, Judgement, Puzzle, Status};
use gomoku_rules::{Point, Position};

/// How often each of levels 1 to 7 tries. Level 8 is left out, as its play depends on the machine.
const TRIES: [u32; 7] = [10, 10, 10, 5, 3, 2, 1];
/// A level is not told how many stones it has, and one that searches plays the first win that it
/// proves. So it scores a half for a win that takes up to this many more.
const SPARE_STONES: usize = 3;
const FIRST_THAT_SEARCHES: Level = Level::new(4).expect("a level");
const DEFENDER: Level = Level::new(5).expect("a level");

/// The rating at which the levels would be expected to score as they do at `puzzle`.
pub fn rate(engine: &mut Engine, puzzle: &Puzzle) -> Result<u16> {
    let mut trial = Trial { engine, puzzle, judgements: HashMap::new() };
    let mut shares = Vec::new();
    for (level, tries) in Level::all().zip(TRIES) {
        // Once two levels running have never failed, the slower ones above are spared.
        if shares.ends_with(&[1.0, 1.0]) {
            shares.push(1.0);
            continue;
        }
        let mut score = 0.0;
        for seed in 0..tries {
            score += trial.score(level, seed.into())?;
        }
        shares.push(score / f64::from(tries));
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
    /// The score of one try against the puzzle's replies: 1 for a five in time.
    fn score(&mut self, level: Level, seed: u64) -> Result<f64> {
        let mut position = self.puzzle.position();
        while let Some(point) = self.engine.reply(&position, level, seed) {
            let judgement = self.judge([position.moves(), &[point]].concat())?;
            if judgement.status == Status::Wrong {
                position.play(point)?;
                return self.play_on(position, level, seed);
            }
            position = judgement.position;
        }
        Ok(1.0)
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

    /// The score of a try that has left the goal, with a strong level as the defender.
    fn play_on(&mut self, mut position: Position, level: Level, seed: u64) -> Result<f64> {
        let solver = self.puzzle.start().first;
        let stones = usize::from(self.puzzle.moves());
        let spare = if level >= FIRST_THAT_SEARCHES { SPARE_STONES } else { 0 };
        // A level is not told to play only fours, and threes may win a VCF as soon.
        let may_be_in_time = self.puzzle.goal() == Goal::Vcf;
        if spare == 0 && !may_be_in_time {
            return Ok(0.0);
        }
        while position.moves().len() < 2 * (stones + spare) - 1 {
            let mover = if position.turn() == solver { level } else { DEFENDER };
            let Some(point) = self.engine.reply(&position, mover, seed) else { break };
            position.play(point)?;
        }
        if position.winner() != Some(solver) {
            return Ok(0.0);
        }
        Ok(if may_be_in_time && position.moves().len() < 2 * stones { 1.0 } else { 0.5 })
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
