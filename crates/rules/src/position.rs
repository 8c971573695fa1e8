use crate::{Board, Color, Foul, IllegalPass, Pass, Point, Rule, Size, Start, StartError};

/// A start and the legal moves and passes made from it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    start: Start,
    board: Board,
    moves: Vec<Point>,
    passes: Vec<Pass>,
    verdict: Option<Verdict>,
}

/// How the board has decided a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    /// The last move made a winning line.
    Five {
        /// Who made it.
        winner: Color,
        /// Its points, from end to end.
        line: Vec<Point>,
    },
    /// The side to move has no legal point, or both sides have passed in a row. It is a draw.
    NoMoves,
}

/// Why a stone may not be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The position has a [`Verdict`].
    #[error("the game is over")]
    Decided,
    /// The point is not on a board of this size.
    #[error("{0} is off the board; rows and columns run from 1 to {1}")]
    OffBoard(Point, Size),
    /// The point holds a stone of this colour.
    #[error("{0} already holds a {1} stone; choose an empty point")]
    Occupied(Point, Color),
    /// Renju forbids the point to black.
    #[error("{0} makes {1}, which black may not play in renju; choose another point")]
    Forbidden(Point, Foul),
}

impl Position {
    /// An empty board with black to move.
    #[must_use]
    pub fn new(rule: Rule, size: Size) -> Self {
        let start = Start { rule, size, ..Start::default() };
        Self::before_any_move(start, Board::new(size))
    }

    /// The position that `start` describes.
    ///
    /// # Errors
    /// If the setup does not fit the board or is already decided, or white is to open in renju.
    pub fn from_start(start: Start) -> Result<Self, StartError> {
        let board = start.board()?;
        let position = Self::before_any_move(start, board);
        if position.legal_moves().next().is_none() {
            return Err(StartError::Decided);
        }
        Ok(position)
    }

    const fn before_any_move(start: Start, board: Board) -> Self {
        Self { start, board, moves: Vec::new(), passes: Vec::new(), verdict: None }
    }

    /// How play began.
    #[must_use]
    pub const fn start(&self) -> &Start {
        &self.start
    }

    /// The rule in force.
    #[must_use]
    pub const fn rule(&self) -> Rule {
        self.start.rule
    }

    /// The board's side length.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.start.size
    }

    /// The stones, the setup's included.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The stones played so far, in order. A pass is not a move.
    #[must_use]
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// How many stones are on the board, the setup's included.
    #[must_use]
    pub const fn stone_count(&self) -> usize {
        self.start.setup.black.len() + self.start.setup.white.len() + self.moves.len()
    }

    /// The passes so far, in order.
    #[must_use]
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// Every turn so far, in order: its colour, and its point unless it was a pass.
    pub fn turns(&self) -> impl Iterator<Item = (Color, Option<Point>)> {
        let mut moves = self.moves.iter().copied();
        let mut passes = self.passes.iter().enumerate().peekable();
        (0..self.moves.len() + self.passes.len()).map(move |turn| {
            let pass = passes.next_if(|(earlier, pass)| earlier + pass.after == turn);
            (self.color_of_turn(turn), if pass.is_some() { None } else { moves.next() })
        })
    }

    /// The colour of the move at a 0-based `index`, played or to come. After a pass, two moves in a
    /// row have the same colour.
    #[must_use]
    pub fn color_of_move(&self, index: usize) -> Color {
        self.color_of_turn(index + self.passes.partition_point(|pass| pass.after <= index))
    }

    fn color_of_turn(&self, turn: usize) -> Color {
        if turn.is_multiple_of(2) { self.start.first } else { !self.start.first }
    }

    /// The colour of the next stone.
    #[must_use]
    pub fn turn(&self) -> Color {
        self.color_of_turn(self.moves.len() + self.passes.len())
    }

    /// How the game is decided, if it is.
    #[must_use]
    pub const fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Who has made a winning line, if anyone.
    #[must_use]
    pub const fn winner(&self) -> Option<Color> {
        match self.verdict {
            Some(Verdict::Five { winner, .. }) => Some(winner),
            Some(Verdict::NoMoves) | None => None,
        }
    }

    /// Whether the side to move may play on `point`.
    ///
    /// # Errors
    /// [`IllegalMove`] says why not.
    pub fn check(&self, point: Point) -> Result<(), IllegalMove> {
        if self.verdict.is_some() {
            Err(IllegalMove::Decided)
        } else if !self.size().contains(point) {
            Err(IllegalMove::OffBoard(point, self.size()))
        } else if let Some(stone) = self.board.get(point) {
            Err(IllegalMove::Occupied(point, stone))
        } else if let Some(foul) = self.rule().foul(&self.board, point, self.turn()) {
            Err(IllegalMove::Forbidden(point, foul))
        } else {
            Ok(())
        }
    }

    /// Every point that the side to move may play.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.board.vacancies().filter(|&point| self.check(point).is_ok())
    }

    /// The vacant points that the side to move may not play.
    #[must_use]
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        let (rule, turn) = (self.rule(), self.turn());
        if self.verdict.is_some() || !rule.restricts(turn) {
            return Vec::new();
        }
        let foul = |point| Some((point, rule.foul(&self.board, point, turn)?));
        self.board.vacancies().filter_map(foul).collect()
    }

    /// Plays a stone for the side to move.
    ///
    /// # Errors
    /// [`IllegalMove`] says why not; the position is left as it was.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        self.check(point)?;
        let color = self.turn();
        self.board.set(point, Some(color));
        self.moves.push(point);
        if let Some(line) = self.rule().winning_line(&self.board, point, color) {
            self.verdict = Some(Verdict::Five { winner: color, line });
        } else if self.legal_moves().next().is_none() {
            self.verdict = Some(Verdict::NoMoves);
        }
        Ok(())
    }

    /// Whether the side to move may pass.
    ///
    /// # Errors
    /// [`IllegalPass`] says why not.
    pub fn check_pass(&self) -> Result<(), IllegalPass> {
        if self.verdict.is_some() {
            Err(IllegalPass::Decided)
        } else if self.rule() != Rule::Renju {
            Err(IllegalPass::NotRenju)
        } else if self.stone_count() < Pass::MIN_STONES {
            Err(IllegalPass::TooEarly)
        } else {
            Ok(())
        }
    }

    /// Gives the turn to the other side. A second pass in a row draws, as [`Verdict::NoMoves`].
    ///
    /// # Errors
    /// [`IllegalPass`] says why not; the position is left as it was.
    pub fn pass(&mut self) -> Result<(), IllegalPass> {
        self.check_pass()?;
        self.passes.push(Pass { color: self.turn(), after: self.moves.len() });
        if self.is_drawn_by_passes() || self.legal_moves().next().is_none() {
            self.verdict = Some(Verdict::NoMoves);
        }
        Ok(())
    }

    /// Whether both sides have passed in a row.
    #[must_use]
    pub fn is_drawn_by_passes(&self) -> bool {
        matches!(self.passes[..], [.., first, second] if first.after == second.after)
    }

    /// Takes back the last move, if there is one, and any pass since. Setup stones stay.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        while self.passes.pop_if(|pass| pass.after > self.moves.len()).is_some() {}
        self.board.set(point, None);
        self.verdict = None;
        Some(point)
    }

    /// Takes back the last turn if it was a pass.
    pub fn undo_pass(&mut self) -> Option<Pass> {
        let pass = self.passes.pop_if(|pass| pass.after == self.moves.len())?;
        self.verdict = None;
        Some(pass)
    }
}
