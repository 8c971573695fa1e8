//! The solver at work on self-play games, which is all that its guide learns from.
//!
//! A search from a position of a game meets many others. A sample of those is each solved afresh, so
//! that the guide learns about the very positions that it is asked about.

use std::{fs, io::Write, path::PathBuf};

use fastrand::Rng;
use gomoku_engine::{
    Engine,
    training::{Model, ProofAttempt, positions_met},
};
use gomoku_rules::{Color, Position, Rule, Size};

use crate::{
    lesson::Lesson,
    opening, progress,
    selfplay::{self, append_to, load_model},
    workers,
};

/// Positions searched for each move of a game. Weak play leaves many wins to find.
const GAME_NODES: u64 = 200;
/// The share of a game's positions that a search starts from.
const STARTS: f32 = 0.25;
/// A search from there is given between these powers of two in positions.
const SEARCH_BITS: std::ops::RangeInclusive<u32> = 9..=14;
/// The share of the positions that it meets which become lessons.
const SAMPLED: f32 = 0.015;

#[derive(clap::Args)]
pub struct Args {
    /// The file of lessons. If it has some already, the run goes on from there
    out: PathBuf,
    /// About how many lessons the file is to hold
    #[arg(long)]
    lessons: usize,
    /// Positions searched for each lesson
    #[arg(long, default_value_t = 2_000)]
    nodes: u64,
    /// A weights file to lead the solver instead of the embedded guide
    #[arg(long)]
    guide: Option<PathBuf>,
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let guide = args.guide.as_deref().map(load_model).transpose()?;
    let out = append_to(&args.out)?;
    let done = fs::read_to_string(&args.out)?.lines().count();
    let bar = progress::bar("study", done, args.lessons);
    workers::share(0..args.threads, args.threads, |_| {
        let (mut engine, mut rng) = (Engine::new(), Rng::new());
        while bar.position() < args.lessons as u64 {
            let lessons = study_a_game(&mut engine, guide, args.nodes, &mut rng)?;
            let lines: Vec<_> = lessons.iter().map(|lesson| format!("{lesson}\n")).collect();
            // One write for each game, so that a stop leaves whole lines.
            (&out).write_all(lines.concat().as_bytes())?;
            bar.inc(lessons.len() as u64);
        }
        Ok(())
    })
}

fn study_a_game(
    engine: &mut Engine,
    guide: Option<&'static Model>,
    nodes: u64,
    rng: &mut Rng,
) -> anyhow::Result<Vec<Lesson>> {
    // Forbidden points are the hardest thing to learn, so renju has the most games.
    let mut position = if rng.bool() {
        opening::balanced(engine, Rule::Renju, Size::default(), GAME_NODES, 0.4, rng)
    } else {
        selfplay::opening(engine, GAME_NODES, 0.4, rng)?
    };
    let (game, _) =
        selfplay::play(std::slice::from_mut(engine), position.clone(), GAME_NODES, Some(rng))?;

    let mut lessons = Vec::new();
    for turn in game.turns {
        if rng.f32() < STARTS {
            let (attacker, budget) = (position.turn(), 1 << rng.u32(SEARCH_BITS));
            for path in positions_met(&position, attacker, guide, budget, || rng.f32() < SAMPLED) {
                let mut met = position.clone();
                path.into_iter().try_for_each(|point| met.play(point))?;
                lessons.push(solve(&met, attacker, guide, nodes));
            }
        }
        position.play(turn.played)?;
    }
    Ok(lessons)
}

fn solve(
    position: &Position,
    attacker: Color,
    guide: Option<&'static Model>,
    nodes: u64,
) -> Lesson {
    let ProofAttempt { cost, best } = ProofAttempt::new(position, attacker, guide, nodes);
    let (rule, size, moves) = (position.rule(), position.size(), position.moves().to_vec());
    Lesson { rule, size, moves, attacker, cost, best }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lessons_have_wins_and_failures_and_legal_moves() -> anyhow::Result<()> {
        let (mut engine, mut rng, mut lessons) = (Engine::new(), Rng::with_seed(1), Vec::new());
        while lessons.len() < 200 {
            lessons.extend(study_a_game(&mut engine, None, 500, &mut rng)?);
        }
        let proven = lessons.iter().filter(|lesson| lesson.cost.is_some()).count();
        assert!((10..lessons.len() - 10).contains(&proven), "{proven} of {}", lessons.len());

        for lesson in lessons {
            let mut position = Position::new(lesson.rule, lesson.size);
            lesson.moves.iter().try_for_each(|&point| position.play(point))?;
            // An attack that led to no proof is nothing to imitate.
            if position.turn() == lesson.attacker && lesson.cost.is_none() {
                assert_eq!(lesson.best, None, "{lesson}");
            }
            lesson.best.map_or(Ok(()), |point| position.play(point))?;
        }
        Ok(())
    }
}
