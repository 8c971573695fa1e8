//! Checking a set again, as any change to the search calls for.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use gomoku_engine::{Engine, Level};
use gomoku_puzzles::{Goal, Puzzle};

use super::{read_set, select};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// The set
    set: PathBuf,
}

/// The puzzles of one goal and length.
#[derive(Default)]
struct Row {
    by_rule: [usize; Puzzle::RULES.len()],
    ratings: Vec<u16>,
    /// How many start with a move that is not a four.
    no_four: usize,
    /// How many start with the move that level 1 plays.
    obvious: usize,
}

#[derive(Default)]
struct Costs {
    verdicts: u64,
    most_nodes: u64,
    /// For each puzzle, the time of the line with the most nodes.
    lines: Vec<Duration>,
    slowest_solution: Duration,
}

pub fn run(args: &Args) -> Result<()> {
    let puzzles = read_set(&args.set)?;
    ensure!(!puzzles.is_empty(), "{} has no puzzles", args.set.display());
    let mut engine = Engine::new();
    let mut rows = BTreeMap::<(Goal, u8), Row>::new();
    let mut costs = Costs::default();
    for puzzle in progress::bar("checking", 0, puzzles.len()).wrap_iter(puzzles.iter()) {
        let row = rows.entry((puzzle.goal(), puzzle.moves())).or_default();
        check(puzzle, &mut engine, row, &mut costs)
            .with_context(|| format!("puzzle {}", puzzle.id()))?;
    }

    println!("goal moves freestyle standard renju  median rating  no four first  level 1's first");
    for ((goal, moves), mut row) in rows {
        row.ratings.sort_unstable();
        let Row { by_rule: [freestyle, standard, renju], no_four, obvious, ref ratings } = row;
        let median = ratings[ratings.len() / 2];
        print!("{:4} {moves:5} {freestyle:9} {standard:8} {renju:5}", goal.name());
        println!(" {median:14} {no_four:14} {obvious:16}");
    }
    let mut by_rating = BTreeMap::<u16, usize>::new();
    for puzzle in &puzzles {
        *by_rating.entry(puzzle.rating() / 400 * 400).or_default() += 1;
    }
    println!("puzzles by rating, in bands of 400: {by_rating:?}");
    costs.lines.sort_unstable();
    println!("{} puzzles, {} verdicts", puzzles.len(), costs.verdicts);
    println!("a line takes at most {} nodes", costs.most_nodes);
    let (median, slowest) = (costs.lines[puzzles.len() / 2], costs.lines[puzzles.len() - 1]);
    println!("a puzzle's hardest line takes {median:.1?} at the median, and at most {slowest:.1?}");
    println!("a solution takes at most {:.1?}", costs.slowest_solution);
    Ok(())
}

fn check(puzzle: &Puzzle, engine: &mut Engine, row: &mut Row, costs: &mut Costs) -> Result<()> {
    let position = puzzle.position();
    let shortest = Puzzle::find(&position, puzzle.goal(), puzzle.moves(), u64::MAX)?;
    ensure!(shortest.is_some_and(|found| found.moves() == puzzle.moves()), "its length is wrong");

    let audit = puzzle.audit(u64::MAX)?;
    costs.verdicts += audit.verdicts;
    costs.most_nodes = costs.most_nodes.max(audit.hardest_nodes);
    costs.lines.push(cpu_time(|| puzzle.judge(&audit.hardest_line)));
    costs.slowest_solution = costs.slowest_solution.max(cpu_time(|| puzzle.solution()));

    let is_right = |point| audit.first_moves.contains(&point);
    row.by_rule[position.rule() as usize] += 1;
    row.ratings.push(puzzle.rating());
    row.no_four += usize::from(!select::fours(&position).any(is_right));
    row.obvious += usize::from(engine.reply(&position, Level::MIN, 0).is_some_and(is_right));
    Ok(())
}

/// The processor time that this thread spends on `work`, which other programs' load adds little to.
fn cpu_time<T>(work: impl FnOnce() -> T) -> Duration {
    let now = || {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
        Duration::try_from(time).unwrap_or_default()
    };
    let start = now();
    std::hint::black_box(work());
    now().saturating_sub(start)
}
