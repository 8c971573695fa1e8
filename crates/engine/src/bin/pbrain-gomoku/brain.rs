//! The protocol's commands, and those of Yixin-Board's, which begin with `YX`.

use std::{num::NonZeroUsize, thread, time::Instant};

use gomoku_engine::{Engine, Limits, Stop};
use gomoku_rules::{Color, Point, Position, Size};

use crate::{
    Outcome,
    board::{Board, Owner, coordinates},
    settings::Settings,
};

pub enum Response {
    Nothing,
    Text(String),
    End,
}

/// A command whose lines have not reached their `DONE`.
struct Listing {
    command: String,
    lines: Vec<String>,
}

#[derive(Default)]
pub struct Brain {
    settings: Settings,
    engine: Engine,
    /// The size of table that the engine was made with, or zero if it is to be made anew.
    table_bytes: usize,
    board: Option<Board>,
    listing: Option<Listing>,
}

impl Brain {
    /// Carries out one line. A search that it starts ends early if `stop` is raised.
    pub fn respond(&mut self, line: &str, stop: &Stop) -> Outcome<Response> {
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = command.to_ascii_uppercase();
        match (command.as_str(), self.listing.take()) {
            ("END", _) => Ok(Response::End),
            ("DONE", Some(listing)) => self.finish(&listing, stop),
            (_, Some(mut listing)) => {
                listing.lines.extend((!line.is_empty()).then(|| line.to_owned()));
                self.listing = Some(listing);
                Ok(Response::Nothing)
            }
            ("BOARD" | "SWAP2BOARD" | "YXBOARD" | "YXQUERYDATABASEALL", None) => {
                self.listing = Some(Listing { command, lines: Vec::new() });
                Ok(Response::Nothing)
            }
            (_, None) => self.obey(&command, argument.trim(), stop),
        }
    }

    fn obey(&mut self, command: &str, argument: &str, stop: &Stop) -> Outcome<Response> {
        let ok = |()| "OK".to_owned();
        let answer = match command {
            // The search has seen its stop already, and no point is ever blocked.
            "" | "YXSTOP" | "YXBLOCKRESET" | "YXBLOCKPATHRESET" => return Ok(Response::Nothing),
            "INFO" => {
                let (key, value) =
                    argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
                self.settings.apply(key, value.trim());
                self.warm_up();
                return Ok(Response::Nothing);
            }
            "YXHASHCLEAR" => {
                self.table_bytes = 0;
                return Ok(Response::Nothing);
            }
            "START" | "RECTSTART" => self.start(argument).map(ok),
            "RESTART" => self.board().map(|board| *board = Board::new(board.size)).map(ok),
            "BEGIN" => self.think(Instant::now(), stop),
            "TURN" => {
                self.settings.rule()?;
                self.place(argument, Owner::Them)?;
                self.think(Instant::now(), stop)
            }
            "PLAY" => self.place(argument, Owner::Us).map(coordinates),
            "TAKEBACK" => {
                let board = self.board()?;
                board.take_back(board.point(argument)?).map(ok)
            }
            "YXSHOWFORBID" => self.forbidden(),
            "YXSHOWINFO" => {
                let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
                Ok(format!("MESSAGE INFO MAX_THREAD_NUM {threads}"))
            }
            "ABOUT" => Ok(format!(r#"name="gomoku", version="{}""#, env!("CARGO_PKG_VERSION"))),
            _ => Ok(format!("UNKNOWN {command:?} is not a command")),
        };
        answer.map(Response::Text)
    }

    fn finish(&mut self, listing: &Listing, stop: &Stop) -> Outcome<Response> {
        match listing.command.as_str() {
            "BOARD" => {
                self.settings.rule()?;
                self.set_up(&listing.lines)?;
                self.think(Instant::now(), stop).map(Response::Text)
            }
            "YXBOARD" => self.set_up(&listing.lines).map(|()| Response::Nothing),
            "SWAP2BOARD" => self.swap2(&listing.lines, stop).map(Response::Text),
            // There is no database, so it has nothing on any position.
            _ => Ok(Response::Nothing),
        }
    }

    fn board(&mut self) -> Outcome<&mut Board> {
        self.board.as_mut().ok_or_else(|| "there is no board; send START first".into())
    }

    /// Takes one side, or a width and a height.
    fn start(&mut self, sides: &str) -> Outcome<()> {
        let (width, height) = sides.split_once([',', ' ']).unwrap_or((sides, sides));
        if width != height.trim_start_matches([',', ' ']) {
            return Err(format!("the board {sides:?} is not square"));
        }
        let size = width.parse().ok().and_then(|side| Size::new(side).ok());
        let size = size.ok_or_else(|| format!("{width:?} is not a size from 5 to 26"))?;
        self.board = Some(Board::new(size));
        self.warm_up();
        Ok(())
    }

    /// Builds the lookup tables now, so that the first move does not pay for them.
    fn warm_up(&self) {
        let position = Position::new(self.settings.rule().unwrap_or_default(), Size::MIN);
        Engine::with_table_size(0).search(&position, Limits::default().depth(1));
    }

    fn place(&mut self, text: &str, owner: Owner) -> Outcome<Point> {
        let board = self.board()?;
        let point = board.point(text)?;
        board.place(point, owner)?;
        Ok(point)
    }

    fn set_up(&mut self, lines: &[String]) -> Outcome<()> {
        let board = self.board()?;
        *board = Board::listed(board.size, lines)?;
        Ok(())
    }

    /// `FORBID `, two digits of x and two of y for each point, and a full stop.
    fn forbidden(&mut self) -> Outcome<String> {
        let rule = self.settings.rule()?;
        let digits = |point: Point| format!("{:02}{:02}", point.col() - 1, point.row() - 1);
        let points: String = self.board()?.forbidden(rule).into_iter().map(digits).collect();
        Ok(format!("FORBID {points}."))
    }

    /// Opens with three stones. After three or five, takes black with `SWAP`, or white with a move.
    fn swap2(&mut self, lines: &[String], stop: &Stop) -> Outcome<String> {
        let started = Instant::now();
        let rule = self.settings.rule()?;
        let board = self.board()?;
        let size = board.size;
        let moves = lines.iter().map(|line| board.point(line)).collect::<Outcome<Vec<_>>>()?;
        if ![0, 3, 5].contains(&moves.len()) {
            return Err(format!("swap2 has 0, 3 or 5 stones, not {}", moves.len()));
        }
        let as_white = Board::after(size, &moves, Color::White)?;
        let position = as_white.position(rule)?;
        self.fit_table();
        let limits = self.settings.judgement_limits().stop(stop.clone());

        let (moves, answer) = if moves.is_empty() {
            let opening = self.engine.balanced_moves(&position, 3, fastrand::u64(..), limits);
            let points: Vec<_> = opening.iter().copied().map(coordinates).collect();
            (opening, points.join(" "))
        } else if self.engine.better_color(&position, limits) == Color::Black {
            (moves, "SWAP".to_owned())
        } else {
            self.board = Some(as_white);
            return self.think(started, stop);
        };
        self.board = Some(Board::after(size, &moves, Color::Black)?);
        self.settings.spend(started.elapsed());
        Ok(answer)
    }

    /// Makes a move, on a turn that began at `started`.
    fn think(&mut self, started: Instant, stop: &Stop) -> Outcome<String> {
        let rule = self.settings.rule()?;
        let position = self.board()?.position(rule)?;
        self.fit_table();
        let limits = self.settings.limits(started.elapsed()).stop(stop.clone());
        let report = self.engine.search(&position, limits).ok_or("the game is over")?;
        self.board()?.place(report.best, Owner::Us)?;
        self.settings.spend(started.elapsed());
        Ok(format!(
            "MESSAGE depth {} score {} nodes {} time {}\n{}",
            report.depth,
            report.score.points(),
            report.nodes,
            started.elapsed().as_millis(),
            coordinates(report.best),
        ))
    }

    /// Gives the engine the table that the settings call for.
    fn fit_table(&mut self) {
        let bytes = self.settings.table_bytes();
        if self.table_bytes != bytes {
            self.engine = Engine::with_table_size(bytes);
            self.table_bytes = bytes;
        }
    }
}
