//! The protocol's commands. Its points are `x,y`, counted from 0.

use std::time::Instant;

use gomoku_engine::{Engine, Limits};
use gomoku_rules::{Color, Point, Position, Setup, Size, Start};

use crate::settings::Settings;

pub enum Response {
    Nothing,
    Line(String),
    End,
}

type Outcome<T = Response> = Result<T, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Us,
    Them,
}

struct Stone {
    point: Point,
    owner: Owner,
}

#[derive(Default)]
pub struct Brain {
    settings: Settings,
    engine: Engine,
    /// The size of table that the engine was made with, or zero before its first move.
    table_bytes: usize,
    size: Option<Size>,
    stones: Vec<Stone>,
    /// The lines of a `BOARD` that has not reached its `DONE`.
    listing: Option<Vec<String>>,
}

impl Brain {
    pub fn respond(&mut self, line: &str) -> Outcome {
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = command.to_ascii_uppercase();
        let argument = argument.trim();
        let ok = |()| Response::Line("OK".into());
        match (command.as_str(), &mut self.listing) {
            ("", _) => Ok(Response::Nothing),
            ("END", _) => Ok(Response::End),
            ("DONE", Some(_)) => self.set_up().and_then(|()| self.think()),
            (_, Some(listing)) => {
                listing.push(line.to_owned());
                Ok(Response::Nothing)
            }
            ("BOARD", listing) => {
                *listing = Some(Vec::new());
                Ok(Response::Nothing)
            }
            ("INFO", _) => {
                let (key, value) =
                    argument.split_once(char::is_whitespace).unwrap_or((argument, ""));
                self.settings.apply(key, value.trim());
                self.warm_up();
                Ok(Response::Nothing)
            }
            ("START", _) => self.start(argument).map(ok),
            ("RECTSTART", _) => {
                match argument.split_once(',').map(|(width, height)| (width.trim(), height.trim()))
                {
                    Some((width, height)) if width == height => self.start(width).map(ok),
                    _ => Err(format!("the board {argument:?} is not square")),
                }
            }
            ("RESTART", _) => self.size().map(|_| self.stones.clear()).map(ok),
            ("BEGIN", _) => self.think(),
            ("TURN", _) => self.place(argument, Owner::Them).and_then(|_| self.think()),
            ("PLAY", _) => self.place(argument, Owner::Us).map(coordinates),
            ("TAKEBACK", _) => self.take_back(argument).map(ok),
            ("ABOUT", _) => Ok(Response::Line(format!(
                r#"name="gomoku", version="{}""#,
                env!("CARGO_PKG_VERSION")
            ))),
            _ => Ok(Response::Line(format!("UNKNOWN {command:?} is not a command"))),
        }
    }

    fn size(&self) -> Outcome<Size> {
        self.size.ok_or_else(|| "there is no board; send START first".into())
    }

    fn start(&mut self, side: &str) -> Outcome<()> {
        let size = side.parse().ok().and_then(|side| Size::new(side).ok());
        self.size = Some(size.ok_or_else(|| format!("{side:?} is not a size from 5 to 26"))?);
        self.stones.clear();
        self.warm_up();
        Ok(())
    }

    /// Builds the rule's pattern tables now, so that the first move does not pay for them.
    fn warm_up(&self) {
        Engine::with_table_size(0)
            .search(&Position::new(self.settings.rule, Size::MIN), Limits::default().depth(0));
    }

    fn point(&self, text: &str) -> Outcome<Point> {
        let size = self.size()?;
        let from_one = |number: &str| number.trim().parse::<u8>().ok()?.checked_add(1);
        let point = text.split_once(',').and_then(|(x, y)| Point::new(from_one(y)?, from_one(x)?));
        match point {
            Some(point) if size.contains(point) => Ok(point),
            _ => Err(format!("{text:?} is not x,y with each from 0 to {}", size.get() - 1)),
        }
    }

    fn place(&mut self, text: &str, owner: Owner) -> Outcome<Point> {
        let point = self.point(text)?;
        if self.stones.iter().any(|stone| stone.point == point) {
            return Err(format!("{text} holds a stone already"));
        }
        self.stones.push(Stone { point, owner });
        Ok(point)
    }

    fn take_back(&mut self, text: &str) -> Outcome<()> {
        let point = self.point(text)?;
        let index = self.stones.iter().position(|stone| stone.point == point);
        self.stones.remove(index.ok_or_else(|| format!("{text} holds no stone"))?);
        Ok(())
    }

    /// Replaces the stones by those of a `BOARD`, unless one of its lines is bad.
    fn set_up(&mut self) -> Outcome<()> {
        let before = std::mem::take(&mut self.stones);
        let listing = self.listing.take().unwrap_or_default();
        let placed = listing.iter().try_for_each(|line| self.place_listed(line));
        if placed.is_err() {
            self.stones = before;
        }
        placed
    }

    fn place_listed(&mut self, line: &str) -> Outcome<()> {
        let (point, owner) = line.rsplit_once(',').unwrap_or_default();
        let owner = match owner.trim() {
            "1" => Owner::Us,
            "2" => Owner::Them,
            _ => {
                return Err(format!(
                    "{line:?} is not x,y,1 or x,y,2; continuous games are not supported"
                ));
            }
        };
        self.place(point, owner).map(drop)
    }

    fn points_of(&self, owner: Owner) -> Vec<Point> {
        self.stones.iter().filter(|stone| stone.owner == owner).map(|stone| stone.point).collect()
    }

    fn think(&mut self) -> Outcome {
        let started = Instant::now();
        let ours = self.points_of(Owner::Us);
        let theirs = self.points_of(Owner::Them);
        let (first, setup) = if ours.len() < theirs.len() {
            (Color::White, Setup { black: theirs, white: ours })
        } else {
            (Color::Black, Setup { black: ours, white: theirs })
        };
        let start = Start { rule: self.settings.rule, size: self.size()?, first, setup };
        let position = Position::from_start(start).or(Err("the game is over"))?;

        let bytes = self.settings.table_bytes();
        if self.table_bytes != bytes {
            self.engine = Engine::with_table_size(bytes);
            self.table_bytes = bytes;
        }
        let report = self
            .engine
            .search(&position, self.settings.limits(started.elapsed()))
            .ok_or("the game is over")?;
        self.stones.push(Stone { point: report.best, owner: Owner::Us });
        self.settings.spend(started.elapsed());
        println!(
            "MESSAGE depth {} score {} nodes {} time {}",
            report.depth,
            report.score.points(),
            report.nodes,
            started.elapsed().as_millis()
        );
        Ok(coordinates(report.best))
    }
}

fn coordinates(point: Point) -> Response {
    Response::Line(format!("{},{}", point.col() - 1, point.row() - 1))
}
