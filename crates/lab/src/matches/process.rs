//! An engine that speaks the Gomocup protocol.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use gomoku_rules::{Point, Position, Rule};

use super::player::Allowance;

/// How long an engine may take to start, or to answer past its time, before it forfeits.
const GRACE: Duration = Duration::from_secs(5);

/// The time that a move is given when its nodes are what limits it.
const AMPLE_TIME: Duration = Duration::from_mins(1);

pub struct Process {
    time: Duration,
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// How many of the game's moves the engine knows of.
    known: usize,
}

impl Process {
    /// Starts an engine for one game, so that none can learn from an earlier one.
    pub fn start(program: &str, position: &Position, allowance: Allowance) -> Result<Self> {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start {program}"))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(output)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        let (time, node_limit) = match allowance {
            Allowance::Time(time) => (time, String::new()),
            Allowance::Nodes(nodes) => (AMPLE_TIME, format!("INFO max_node {nodes}\n")),
        };
        let mut process = Self { time, child, input, lines, known: 0 };
        let rule = match position.rule() {
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 4,
            Rule::Caro => 9,
        };
        let settings = format!(
            "INFO rule {rule}\nINFO timeout_match 0\nINFO timeout_turn {}\nINFO thread_num 1",
            time.as_millis()
        );
        let answer =
            process.ask(&format!("{node_limit}{settings}\nSTART {}", position.size()), GRACE)?;
        anyhow::ensure!(answer == "OK", "{program} answered START with {answer:?}");
        Ok(process)
    }

    pub fn choose(&mut self, position: &Position) -> Result<Point> {
        let moves = position.moves();
        let xy = |point: &Point| format!("{},{}", point.col() - 1, point.row() - 1);
        let command = match moves.last() {
            None => "BEGIN".to_owned(),
            Some(last) if self.known > 0 => format!("TURN {}", xy(last)),
            Some(_) => {
                let stone =
                    |(index, point)| format!("{},{}\n", xy(point), 1 + (moves.len() - index) % 2);
                format!("BOARD\n{}DONE", moves.iter().enumerate().map(stone).collect::<String>())
            }
        };
        let answer = self.ask(&command, self.time + GRACE)?;
        // Some engines misread a command that comes just as they have printed their move.
        if answer.starts_with("ERROR") && self.known > 0 {
            self.known = 0;
            return self.choose(position);
        }
        self.known = moves.len() + 1;
        let from_one = |number: &str| number.trim().parse::<u8>().ok()?.checked_add(1);
        let point =
            answer.split_once(',').and_then(|(x, y)| Point::new(from_one(y)?, from_one(x)?));
        point.with_context(|| format!("{answer:?} is not a move"))
    }

    fn ask(&mut self, command: &str, patience: Duration) -> Result<String> {
        self.input.write_all(format!("{command}\n").as_bytes()).context("the engine has gone")?;
        let started = Instant::now();
        while let Ok(line) = self.lines.recv_timeout(patience.saturating_sub(started.elapsed())) {
            if !(line.starts_with("MESSAGE") || line.starts_with("DEBUG") || line.trim().is_empty())
            {
                return Ok(line.trim().to_owned());
            }
        }
        bail!("the engine crashed or did not answer")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
