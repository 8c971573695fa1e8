//! One process that speaks the Gomocup protocol. Its points are `x,y`, counted from 0.

use std::{
    ffi::OsString,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use gomoku_rules::Point;

use super::{
    game::{Color, Variant},
    timing::Timing,
};

const MAX_LINE_BYTES: u64 = 4096;
/// How many lines an engine may write before they are read.
const UNREAD_LINES: usize = 1024;
/// How long an engine has to leave by itself.
const FAREWELL: Duration = Duration::from_millis(100);

/// It is killed when dropped.
pub struct Engine {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// What it takes the board to hold.
    stones: Vec<(Point, Color)>,
}

/// An answer to `SWAP2BOARD`.
pub enum Swap2Answer {
    /// It takes black.
    Swap,
    Stones(Vec<Point>),
}

impl Engine {
    pub fn spawn(command: &[OsString]) -> Result<Self> {
        let (program, arguments) = command.split_first().context("no engine is given")?;
        let mut process = Command::new(program)
            .args(arguments)
            .env_remove("GOMOKU_BOT_TOKEN")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let (sender, lines) = mpsc::sync_channel(UNREAD_LINES);
        thread::spawn(move || forward_answers(output, &sender));
        Ok(Self { process, input, lines, stones: Vec::new() })
    }

    /// Sets up an empty board.
    pub fn start(&mut self, variant: &Variant, patience: Duration) -> Result<()> {
        let rule = match variant.rule.as_str() {
            "standard" => 1,
            "renju" => 4,
            // Exactly five, and not blocked at both ends.
            "caro" => 9,
            _ => 0,
        };
        // Engines differ in which of the two they expect first.
        let start = format!("INFO rule {rule}\nSTART {}\nINFO rule {rule}", variant.size);
        let answer = self.ask(&start, patience)?;
        ensure!(answer == "OK", "the engine answered START {} with {answer:?}", variant.size);
        Ok(())
    }

    /// Whether it can be asked about these stones. Not every engine clears its board when it is told to.
    pub fn can_go_on_to(&self, stones: &[(Point, Color)]) -> bool {
        self.stones.is_empty()
            || stones.split_last().is_some_and(|(_, before)| before == self.stones)
    }

    /// Its move for `color`.
    pub fn choose(
        &mut self,
        stones: &[(Point, Color)],
        color: Color,
        timing: Timing,
    ) -> Result<Point> {
        let line = |&(point, owner): &(Point, Color)| {
            format!("{},{}\n", coordinates(point), if owner == color { 1 } else { 2 })
        };
        let question = match stones.last() {
            None => "BEGIN".to_owned(),
            Some(&(last, _)) if !self.stones.is_empty() => format!("TURN {}", coordinates(last)),
            Some(_) => format!("BOARD\n{}DONE", stones.iter().map(line).collect::<String>()),
        };
        let mut answer = self.think(&question, timing)?;
        if let Some(suggestion) = answer.strip_prefix("SUGGEST") {
            answer = self.ask(&format!("PLAY {}", suggestion.trim()), timing.patience())?;
        }
        let point = point(&answer)?;
        self.stones = [stones, &[(point, color)]].concat();
        Ok(point)
    }

    /// Its opening stones, or its answer to the three or five that are down.
    pub fn swap2(&mut self, stones: &[(Point, Color)], timing: Timing) -> Result<Swap2Answer> {
        let lines: String = stones.iter().map(|&(point, _)| coordinates(point) + "\n").collect();
        let answer = self.think(&format!("SWAP2BOARD\n{lines}DONE"), timing)?;
        if answer == "SWAP" {
            return Ok(Swap2Answer::Swap);
        }
        let points = answer.split_whitespace().map(point).collect::<Result<_>>();
        points
            .map(Swap2Answer::Stones)
            .ok()
            .with_context(|| format!("the engine answered SWAP2BOARD with {answer:?}"))
    }

    fn think(&mut self, question: &str, timing: Timing) -> Result<String> {
        // The protocol's values for a game with no clock.
        let (whole, left) = timing.clock.map_or((0, i32::MAX as u128), |clock| {
            (clock.initial.as_millis(), clock.left.as_millis())
        });
        let turn = timing.thinking().as_millis();
        let times =
            format!("INFO timeout_turn {turn}\nINFO timeout_match {whole}\nINFO time_left {left}");
        self.ask(&format!("{times}\n{question}"), timing.patience())
    }

    fn ask(&mut self, command: &str, patience: Duration) -> Result<String> {
        // If it has gone, its output has ended too.
        let _ = self.input.write_all(format!("{command}\n").as_bytes());
        match self.lines.recv_timeout(patience) {
            Ok(answer) => Ok(answer),
            Err(RecvTimeoutError::Timeout) => bail!("the engine gave no answer in {patience:.1?}"),
            Err(RecvTimeoutError::Disconnected) => bail!("the engine has stopped"),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // An engine that a script has started is not the process that would be killed.
        let _ = self.input.write_all(b"END\n");
        let asked = Instant::now();
        while self.lines.recv_timeout(FAREWELL.saturating_sub(asked.elapsed())).is_ok()
            && asked.elapsed() < FAREWELL
        {}
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Passes on the lines that answer a command, and drops remarks and banners.
fn forward_answers(output: ChildStdout, answers: &SyncSender<String>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        if !matches!(output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line), Ok(1..)) {
            return;
        }
        let line = String::from_utf8_lossy(&line).trim().to_owned();
        let first_word = line.split_whitespace().next().unwrap_or_default();
        let is_answer = matches!(first_word, "OK" | "ERROR" | "UNKNOWN" | "SUGGEST" | "SWAP")
            || first_word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && first_word.contains(',');
        if is_answer && answers.send(line).is_err() {
            return;
        }
    }
}

fn coordinates(point: Point) -> String {
    format!("{},{}", point.col() - 1, point.row() - 1)
}

fn point(text: &str) -> Result<Point> {
    let from_one = |number: &str| number.trim().parse::<u8>().ok()?.checked_add(1);
    let point = text.split_once(',').and_then(|(x, y)| Point::new(from_one(y)?, from_one(x)?));
    point.with_context(|| format!("the engine answered {text:?}, which is no move"))
}
