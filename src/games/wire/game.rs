//! The game, as every game route answers with it.

use std::borrow::Cow;

use gomoku_rules::{self as rules, Point, Position};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    opening::{OpeningStepView, Swap2View},
    parts::{
        ClockView, DeadlinesView, ForbiddenView, InfoView, MoveView, OfferView, OpeningNameView,
        PassView, ResultView, SeatView, SetupView,
    },
    words::{Opening, Status},
};
use crate::{
    games::{self, Answer, Effect, Game, GameId, TournamentId},
    http::{
        json::{Text, Time},
        words::{Color, Rule},
    },
};

#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
#[expect(clippy::struct_excessive_bools, reason = "the API sets its fields")]
pub struct GameView<'a> {
    /// Unguessable. Whoever has it may act for the game's guest and nameless seats.
    #[schema(value_type = String, example = "9c1f0a7be2d44c35a8e6f10b7d3c5e92")]
    pub id: Text<GameId>,
    /// Raised by each stored change.
    #[schema(example = 2)]
    pub version: i64,
    pub status: Status,
    /// The colour of the next stone, while the game is being played.
    #[schema(required)]
    pub turn: Option<Color>,
    /// The board's side length.
    #[schema(example = 15)]
    pub size: u8,
    pub rule: Rule,
    /// The colour of the first move.
    pub first: Color,
    pub opening: Opening,
    /// If the first three stones are one of renju's 26 starts.
    #[schema(required)]
    pub opening_name: Option<OpeningNameView>,
    /// Whether the result changes the players' ratings.
    pub rated: bool,
    /// Whether the result enters the players' records. A start position, an import or an abort rules that out.
    pub counted: bool,
    /// Whether anyone can find the game before it has finished.
    pub public: bool,
    /// Whether a player can still abort it.
    pub abortable: bool,
    /// Whether it came from a file, or is the rematch of a game that did.
    pub imported: bool,
    /// Whether it came in an archive, so that it takes no move and no rematch.
    pub archived: bool,
    pub black: SeatView<'a>,
    pub white: SeatView<'a>,
    /// `board[row - 1][col - 1]` is `.`, `X` for black or `O` for white. Row 1 is drawn at the bottom.
    #[schema(example = json!([".....", ".O...", "..X..", ".....", "....."]))]
    board: Vec<String>,
    /// Every stone, in order.
    pub moves: Vec<MoveView>,
    /// In renju.
    pub passes: Vec<PassView>,
    #[schema(required)]
    pub last_move: Option<MoveView>,
    /// The AI's reply that this request caused.
    #[schema(required)]
    pub ai_move: Option<MoveView>,
    /// The points that black may not play, while black is to move in renju.
    pub forbidden: Vec<ForbiddenView>,
    /// Once the game is finished. It never changes.
    #[schema(required)]
    pub result: Option<ResultView<'a>>,
    /// The stones that were on the board before the first move.
    #[schema(required)]
    setup: Option<SetupView>,
    /// What one side has proposed and the other has not answered.
    #[schema(required)]
    pub offer: Option<OfferView>,
    #[schema(required)]
    pub clock: Option<ClockView>,
    #[schema(required)]
    pub deadlines: Option<DeadlinesView>,
    /// When the game ends if nobody acts.
    #[schema(value_type = Option<String>, format = DateTime, required)]
    pub deadline: Option<Time>,
    /// Who acts and how, while an opening is under way.
    #[schema(required)]
    pub opening_step: Option<OpeningStepView>,
    /// How many fifth stones are to be proposed, once a seat has declared that.
    #[schema(required)]
    pub declared: Option<usize>,
    /// The same as `opening_step`, under swap2 alone.
    #[schema(required)]
    pub swap2: Option<Swap2View>,
    /// The id of the return game, once someone has asked for it. In a private game with no guest,
    /// it is shown only to the players' tokens.
    #[schema(value_type = Option<String>, required)]
    pub rematch: Option<Text<GameId>>,
    /// Whether someone has, even where `rematch` is not shown.
    pub rematch_asked: bool,
    /// The owner of the token that the game was made with.
    #[schema(required)]
    pub created_by: Option<&'a str>,
    /// The id of the tournament that it is a game of.
    #[schema(value_type = Option<String>, required)]
    pub tournament: Option<Text<TournamentId>>,
    #[schema(required)]
    pub info: Option<InfoView<'a>>,
    /// Remarks on this request, for people.
    pub warnings: Vec<&'a str>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    pub updated_at: Time,
    #[serde(skip)]
    pub position: Cow<'a, Position>,
}

impl<'a> GameView<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self::showing(game, Cow::Borrowed(game.play.position()), game.status())
    }

    /// With the id of the rematch, even if that is for the players alone.
    pub fn with_rematch_of(self, game: &Game) -> Self {
        Self { rematch: game.rematch.map(Text), ..self }
    }

    pub fn of_answer(answer: &'a Answer) -> Self {
        // Whoever gave the command is one of the players.
        let view = Self::of(&answer.game).with_rematch_of(&answer.game);
        let declined =
            (answer.effect == Effect::DrawDeclined).then_some("The AI declines the draw.");
        Self {
            ai_move: view.last_move.filter(|_| answer.ai_moved),
            warnings: answer.warnings.iter().map(String::as_str).chain(declined).collect(),
            ..view
        }
    }

    /// The game after `ply` moves, or as it stands if it has no more than that.
    pub fn at_ply(game: &'a Game, ply: usize) -> Self {
        let later = game.play.position().moves().len().saturating_sub(ply);
        if later == 0 {
            return Self::of(game);
        }
        let mut position = game.play.position().clone();
        for _ in 0..later {
            position.undo();
        }
        let view = Self::showing(game, Cow::Owned(position), games::Status::Playing);
        Self {
            result: None,
            offer: None,
            clock: None,
            deadline: None,
            opening_step: None,
            swap2: None,
            ..view
        }
    }

    fn showing(game: &'a Game, position: Cow<'a, Position>, status: games::Status) -> Self {
        let playing = status == games::Status::Playing;
        let moves = moves(game, &position);
        Self {
            id: Text(game.id),
            version: game.version,
            status: status.into(),
            turn: playing.then(|| position.turn().into()),
            size: position.size().get(),
            rule: position.rule().into(),
            first: position.start().first.into(),
            opening: game.play.terms().opening.into(),
            opening_name: OpeningNameView::of(&position),
            rated: game.rated,
            counted: game.is_counted(),
            public: game.public,
            abortable: game.is_abortable(),
            imported: game.imported,
            archived: game.archived,
            black: SeatView::of(game, rules::Color::Black),
            white: SeatView::of(game, rules::Color::White),
            board: rows(&position),
            last_move: moves.last().copied(),
            moves,
            passes: PassView::all(&position),
            ai_move: None,
            forbidden: if playing { ForbiddenView::all(&position) } else { Vec::new() },
            result: ResultView::of(game),
            setup: SetupView::of(&position.start().setup),
            offer: OfferView::of(&game.play),
            clock: ClockView::of(&game.play),
            opening_step: OpeningStepView::of(&game.play).filter(|_| playing),
            declared: game.play.declared(),
            swap2: Swap2View::of(&game.play).filter(|_| playing),
            deadlines: DeadlinesView::of(&game.play),
            deadline: game.deadline().map(Time),
            rematch: if game.has_private_rematch() { None } else { game.rematch.map(Text) },
            rematch_asked: game.rematch.is_some(),
            created_by: game.created_by.as_ref().map(|maker| maker.name.as_str()),
            tournament: game.tournament.map(Text),
            info: InfoView::of(game),
            warnings: Vec::new(),
            created_at: Time(game.created_at),
            updated_at: Time(game.updated_at),
            position,
        }
    }
}

pub fn rows(position: &Position) -> Vec<String> {
    let size = usize::from(position.size().get());
    let mut rows = vec![".".repeat(size); size];
    let mut mark = |point: &Point, color| {
        let [row, col] = [point.row(), point.col()].map(|number| usize::from(number - 1));
        rows[row].replace_range(col..=col, if color == rules::Color::Black { "X" } else { "O" });
    };
    let setup = &position.start().setup;
    for point in &setup.black {
        mark(point, rules::Color::Black);
    }
    for point in &setup.white {
        mark(point, rules::Color::White);
    }
    for (index, point) in position.moves().iter().enumerate() {
        mark(point, position.color_of_move(index));
    }
    rows
}

/// A start position's moves date from the game's creation.
fn moves(game: &Game, position: &Position) -> Vec<MoveView> {
    let given = game.play.given_moves().iter().map(|_| game.created_at);
    let stones = game.play.steps().iter().filter(|step| step.play.stone().is_some());
    let timed = position.moves().iter().zip(given.chain(stones.map(|step| step.at)));
    timed
        .enumerate()
        .map(|(index, (&point, at))| MoveView::new(position.color_of_move(index), point, at))
        .collect()
}
