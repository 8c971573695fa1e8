//! The stones as the protocol has them: by owner, on points that are `x,y`, counted from 0.

use gomoku_rules::{Color, Point, Position, Rule, Setup, Size, Start};

use crate::Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Us,
    Them,
}

struct Stone {
    point: Point,
    owner: Owner,
}

pub struct Board {
    pub size: Size,
    stones: Vec<Stone>,
    /// Who had the last turn, or is taken to have had it.
    last: Owner,
}

impl Board {
    pub const fn new(size: Size) -> Self {
        Self { size, stones: Vec::new(), last: Owner::Them }
    }

    /// The board of `lines` that are each `x,y,owner`, with the brain to move.
    pub fn listed(size: Size, lines: &[String]) -> Outcome<Self> {
        let mut board = Self::new(size);
        for line in lines {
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
            board.place(board.point(point)?, owner)?;
        }
        Ok(Self { last: Owner::Them, ..board })
    }

    /// The board after `moves` of alternating colours, with the brain as `ours`.
    pub fn after(size: Size, moves: &[Point], ours: Color) -> Outcome<Self> {
        let mut board = Self::new(size);
        for (&point, &color) in moves.iter().zip(Color::ALL.iter().cycle()) {
            board.place(point, if color == ours { Owner::Us } else { Owner::Them })?;
        }
        Ok(board)
    }

    pub fn point(&self, text: &str) -> Outcome<Point> {
        let from_one = |number: &str| number.trim().parse::<u8>().ok()?.checked_add(1);
        let point = text.split_once(',').and_then(|(x, y)| Point::new(from_one(y)?, from_one(x)?));
        match point {
            Some(point) if self.size.contains(point) => Ok(point),
            _ => Err(format!("{text:?} is not x,y with each from 0 to {}", self.size.get() - 1)),
        }
    }

    pub fn place(&mut self, point: Point, owner: Owner) -> Outcome<()> {
        if self.stones.iter().any(|stone| stone.point == point) {
            return Err(format!("{} holds a stone already", coordinates(point)));
        }
        self.stones.push(Stone { point, owner });
        self.last = owner;
        Ok(())
    }

    pub fn take_back(&mut self, point: Point) -> Outcome<()> {
        let index = self.stones.iter().position(|stone| stone.point == point);
        let index = index.ok_or_else(|| format!("{} holds no stone", coordinates(point)))?;
        self.last = match self.stones.remove(index).owner {
            Owner::Us => Owner::Them,
            Owner::Them => Owner::Us,
        };
        Ok(())
    }

    /// The position with the brain to move. It is white if it has fewer stones.
    pub fn position(&self, rule: Rule) -> Outcome<Position> {
        let ours = self.points_of(Owner::Us);
        let theirs = self.points_of(Owner::Them);
        if ours.len() < theirs.len() {
            self.set_up(rule, Color::White, Setup { black: theirs, white: ours })
        } else {
            self.set_up(rule, Color::Black, Setup { black: ours, white: theirs })
        }
    }

    /// The points that black may not play. Black has more stones, or as many and the turn.
    pub fn forbidden(&self, rule: Rule) -> Vec<Point> {
        let ours = self.points_of(Owner::Us);
        let theirs = self.points_of(Owner::Them);
        let setup = if ours.len() + usize::from(self.last == Owner::Them) > theirs.len() {
            Setup { black: ours, white: theirs }
        } else {
            Setup { black: theirs, white: ours }
        };
        let Ok(position) = self.set_up(rule, Color::Black, setup) else { return Vec::new() };
        position.forbidden().into_iter().map(|(point, _)| point).collect()
    }

    fn set_up(&self, rule: Rule, first: Color, setup: Setup) -> Outcome<Position> {
        let start = Start { rule, size: self.size, first, setup };
        Position::from_start(start).map_err(|_| "the game is over".into())
    }

    fn points_of(&self, owner: Owner) -> Vec<Point> {
        self.stones.iter().filter(|stone| stone.owner == owner).map(|stone| stone.point).collect()
    }
}

pub fn coordinates(point: Point) -> String {
    format!("{},{}", point.col() - 1, point.row() - 1)
}
