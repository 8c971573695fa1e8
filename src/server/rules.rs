//! What a client needs to know to offer a game: rules, sizes, levels and limits.

use actix_web::{
    get,
    web::{Data, Json},
};
use gomoku_engine::{Level, Strength};
use gomoku_rules::{self as rules, Size};
use serde::Serialize;
use utoipa::{IntoResponses, ToSchema};

use super::features::Features;
use crate::{
    accounts::{self, Label, Password},
    analysis, files, games,
    http::{
        Limits, code, limits,
        openapi::{Responses, problems},
        words::Rule,
    },
    jobs, matchmaking,
    players::Name,
    shares::workers,
    stats, tournaments, webhooks,
};

#[derive(Serialize, ToSchema)]
pub struct Rulebook {
    rules: Vec<RuleEntry>,
    sizes: Sizes,
    ai_levels: Vec<AiLevel>,
    /// What a seat's `ai_rating` may be.
    ai_ratings: AiRatings,
    /// Whether seats without a token are allowed.
    guests: bool,
    /// Whether people may register themselves.
    registration: bool,
    limits: LimitsView,
}

#[derive(Serialize, ToSchema)]
struct RuleEntry {
    name: Rule,
    description: &'static str,
}

#[derive(Serialize, ToSchema)]
struct Sizes {
    min: u8,
    max: u8,
    default: u8,
}

#[derive(Serialize, ToSchema)]
struct AiLevel {
    level: u8,
    description: &'static str,
    /// The fixed rating that the level has in rated games.
    rating: f64,
}

#[derive(Serialize, ToSchema)]
struct AiRatings {
    min: u16,
    max: u16,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Limits)]
struct LimitsView {
    /// A larger body gets 413.
    body_bytes: usize,
    /// A body nested more deeply gets 400.
    json_depth: usize,
    /// A body that takes longer to arrive gets 408.
    body_timeout_s: u64,
    /// A larger game file gets 413.
    file_bytes: usize,
    /// A game file that takes longer to arrive gets 408.
    file_timeout_s: u64,
    /// An SGF file whose variations nest more deeply gets 422.
    file_nesting: usize,
    /// An archive of more games gets 422.
    archive_games: usize,
    /// For each client, beyond which it gets 429. 0 is no limit.
    requests_per_second: u32,
    /// How many requests a quiet client may send at once.
    request_burst: u32,
    /// How many deep searches run at once.
    ai_threads: usize,
    /// How much searching one client may have queued for each thread, beyond which a move gets 503.
    #[schema(value_type = u64)]
    ai_queue_ms: u128,
    /// The largest `time_ms` of an analysis.
    analysis_ms: u64,
    /// The largest `lines` of an analysis.
    analysis_lines: u64,
    /// On this replica, beyond which a new one gets 503. One client may have four in five.
    event_streams: usize,
    /// The largest `limit` of a list.
    #[schema(value_type = u8)]
    page_items: u64,
    /// The most rows in one CSV table of statistics or players.
    table_rows: u16,
    /// The longest name, in characters.
    name_chars: usize,
    /// How long an `Idempotency-Key` is remembered.
    idempotency_s: u64,
    /// How long a game waits for a player before it is aborted.
    waiting_s: u64,
    /// How long a turn of a rated game may last, where no clock or deadline limits it.
    rated_idle_s: u64,
    /// The largest `first_move_s` or `move_s`.
    deadline_s: u64,
    /// How many offers a seat may make in one turn, beyond which it gets 409.
    offers_per_turn: u8,
    /// How many of the AI's replies one client may be waiting for under `Prefer: respond-async`.
    pending_replies: u16,
    /// What the game files that are being read may hold between them. One client may have half.
    upload_bytes: usize,
    /// What the pages of games that have yet to be read may hold between them. One client may have half.
    page_bytes: usize,
    /// The same for all answers of 64 KiB or more.
    unsent_bytes: usize,
    /// A connection whose answer goes unread for longer is closed.
    send_timeout_s: u64,
    /// How many challenges one player may have open to another, beyond which they get 409.
    open_challenges: u8,
    /// The shortest password, in characters.
    password_min_chars: usize,
    /// The longest password, in characters.
    password_max_chars: usize,
    /// How many tokens a player has, beyond which the oldest is revoked.
    tokens: u8,
    /// The longest label of a token, in characters.
    label_chars: usize,
    /// How many others a player may block, beyond which they get 409.
    blocks: u16,
    /// A seek that nobody asks about for this long ends.
    seek_silence_s: u64,
    /// The largest `wait_s` of a seek.
    seek_wait_s: u64,
    /// The longest name of a tournament, in characters.
    tournament_name_chars: usize,
    /// How many may enter a Swiss, beyond which they get 409.
    swiss_entrants: usize,
    /// The largest `rounds` of a Swiss.
    swiss_rounds: u64,
    /// How many may enter a round robin, beyond which they get 409.
    round_robin_entrants: usize,
    /// How many unfinished tournaments one player may organise, beyond which they get 409.
    unfinished_tournaments: u8,
    /// What the tournaments that have yet to be read may hold between them. One client may have half.
    tournament_bytes: usize,
    /// The same for the streams of tournaments that are larger than 64 KiB.
    tournament_stream_bytes: usize,
    /// A webhook that cannot be delivered for this long is dropped.
    webhook_s: u64,
    /// How many webhooks may be waiting, beyond which the oldest are dropped.
    webhook_backlog: i64,
}

struct RulesProblems;

impl IntoResponses for RulesProblems {
    fn responses() -> Responses {
        problems(&[&[code::RATE_LIMITED]])
    }
}

/// Get the rules and limits
///
/// Each rule in plain words, the board sizes, the AI's levels and this server's limits.
#[utoipa::path(tag = "Service", responses((status = 200, description = "The rules", body = Rulebook), RulesProblems))]
#[get("/rules")]
pub async fn get_rules(settings: Data<Limits>, features: Data<Features>) -> Json<Rulebook> {
    let rule =
        |rule: rules::Rule| RuleEntry { name: rule.into(), description: describe_rule(rule) };
    let level = |level: Level| AiLevel {
        level: level.get(),
        description: describe_level(level),
        rating: level.rating().into(),
    };
    Json(Rulebook {
        rules: rules::Rule::ALL.map(rule).into(),
        sizes: Sizes { min: Size::MIN.get(), max: Size::MAX.get(), default: Size::default().get() },
        ai_levels: Level::all().map(level).collect(),
        ai_ratings: AiRatings { min: Strength::MIN_RATING, max: Strength::MAX_RATING },
        guests: features.players.allow_guests(),
        registration: features.accounts.policy().open_registration,
        limits: LimitsView {
            body_bytes: limits::BODY_BYTES,
            json_depth: limits::JSON_DEPTH,
            body_timeout_s: settings.body_timeout.as_secs(),
            file_bytes: limits::FILE_BYTES,
            file_timeout_s: settings.file_timeout().as_secs(),
            file_nesting: gomoku_records::MAX_NESTING,
            archive_games: files::MAX_GAMES,
            requests_per_second: settings.rate,
            request_burst: settings.burst(),
            ai_threads: features.ai_threads.into(),
            ai_queue_ms: workers::BACKLOG.as_millis(),
            analysis_ms: analysis::MAX_TIME_MS,
            analysis_lines: analysis::MAX_LINES,
            event_streams: features.streams.max(),
            page_items: limits::PAGE_ITEMS,
            table_rows: stats::MAX_TABLE_ROWS,
            name_chars: Name::MAX_CHARS,
            idempotency_s: games::RECEIPT_LIFETIME.as_secs(),
            waiting_s: games::MAX_WAIT.as_secs(),
            rated_idle_s: features.games.rated_idle().as_secs(),
            deadline_s: games::wire::new_game::MAX_DEADLINE_S,
            offers_per_turn: games::MAX_OFFERS,
            pending_replies: jobs::MAX_PER_CLIENT,
            upload_bytes: limits::UPLOAD_BYTES,
            page_bytes: games::PAGE_BYTES,
            unsent_bytes: limits::UNSENT_BYTES,
            send_timeout_s: settings.send_timeout().as_secs(),
            open_challenges: games::MAX_CHALLENGES,
            password_min_chars: *Password::CHARS.start(),
            password_max_chars: *Password::CHARS.end(),
            tokens: accounts::store::tokens::MAX_PER_PLAYER,
            label_chars: Label::MAX_CHARS,
            blocks: accounts::MAX_BLOCKS,
            seek_silence_s: matchmaking::SILENCE.as_secs(),
            seek_wait_s: matchmaking::MAX_WAIT_S,
            tournament_name_chars: tournaments::MAX_NAME_CHARS,
            swiss_entrants: tournaments::MAX_ENTRANTS,
            swiss_rounds: tournaments::MAX_SWISS_ROUNDS,
            round_robin_entrants: tournaments::MAX_ROUND_ROBIN_ENTRANTS,
            unfinished_tournaments: tournaments::MAX_UNFINISHED,
            tournament_bytes: tournaments::ANSWER_BYTES,
            tournament_stream_bytes: tournaments::STREAM_BYTES,
            webhook_s: webhooks::LIFETIME.as_secs(),
            webhook_backlog: webhooks::MAX_WAITING,
        },
    })
}

const fn describe_rule(rule: rules::Rule) -> &'static str {
    match rule {
        rules::Rule::Freestyle => "Five or more stones in a row win: across, up or diagonally.",
        rules::Rule::Standard => {
            "Exactly five stones in a row win. A longer line is legal and does not win."
        }
        rules::Rule::Renju => {
            "Black opens and wins with exactly five; white wins with five or more. Black may not play six or more in a \
             row, two fours at once or two open threes at once, unless the same stone makes five."
        }
        rules::Rule::Caro => {
            "Exactly five stones in a row win, unless enemy stones close both ends. The edge does not close a line."
        }
    }
}

const fn describe_level(level: Level) -> &'static str {
    match level.get() {
        1 => "Only extends or blocks the longest line that it sees.",
        2 => "Looks ahead on some moves, and forgets to on most.",
        3 => "Looks one move ahead, and often misjudges.",
        4 => "Sees short combinations.",
        5 => "Searches 1,200 positions a move.",
        6 => "Searches 7,000 positions a move.",
        7 => "Searches 50,000 positions a move.",
        _ => "Thinks for about a second.",
    }
}
