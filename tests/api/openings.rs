//! The openings over HTTP. Their rules are tested in `gomoku-rules`.

use crate::harness::*;

const OPENINGS: [(&str, &str); 7] = [
    ("renju", "taraguchi10"),
    ("renju", "soosyrv8"),
    ("renju", "yamaguchi"),
    ("renju", "rif"),
    ("standard", "swap"),
    ("standard", "swap2"),
    ("freestyle", "pro"),
];

fn under(rule: &str, opening: &str) -> Value {
    json!({"rule": rule, "opening": opening})
}

async fn step(game: &Game, body: Value) -> Value {
    game.send("choice", body).await.ok()
}

async fn pass(game: &Game) -> Reply {
    game.send("moves", json!({"pass": true})).await
}

#[tokio::test]
async fn a_timed_rated_soosyrv_game_goes_through_every_kind_of_step() {
    let mut server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    let terms = json!({"rated": true, "clock": {"initial_s": 600}});
    let a = ana.play_against(&ben, with(under("renju", "soosyrv8"), terms)).await;
    let b = a.by(&ben);
    let first = a.get().await;
    assert_eq!(
        first["opening_step"],
        json!({"seat": 1, "step": "place", "stones_left": 3, "zone": 0})
    );
    assert_eq!(first["swap2"], Value::Null);
    a.place("h9").await.refused(422, "outside_zone");
    let text = server.get(&a.path("/board.txt")).await.text;
    assert_eq!(text.matches(" : ").count(), 1, "{text}");

    let start = a.play("h8 h9 i9").await;
    assert_eq!(start["opening_name"], json!({"code": "D4", "name": "Kagetsu"}));
    assert_eq!(
        start["opening_step"],
        json!({"seat": 2, "step": "choose", "choices": ["black", "white"]})
    );
    a.send("choice", json!({"choice": "black"})).await.refused(409, "not_your_turn");
    b.place("a1").await.refused(409, "wrong_opening_step");
    let swapped = step(&b, json!({"choice": "black"})).await;
    assert_eq!(
        swapped["opening_step"],
        json!({"seat": 1, "step": "place", "stones_left": 1, "zone": null})
    );

    assert_eq!(
        a.play("i8").await["opening_step"],
        json!({"seat": 1, "step": "declare", "min": 1, "max": 8})
    );
    a.send("choice", json!({"count": 9})).await.refused(422, "count_out_of_range");
    assert_eq!(step(&a, json!({"count": 2})).await["declared"], 2);
    let kept = step(&b, json!({"choice": "black"})).await;
    assert_eq!(kept["opening_step"], json!({"seat": 2, "step": "propose", "count": 2}));

    for (points, status, code) in [
        (json!(["j8", "g9"]), 422, "symmetric_points"),
        (json!(["j8"]), 422, "wrong_point_count"),
        (json!(["j8", "h8"]), 409, "point_occupied"),
        (json!(["j8", "z1"]), 422, "point_out_of_range"),
    ] {
        b.send("choice", json!({"points": points})).await.refused(status, code);
    }
    let proposed = step(&b, json!({"points": ["j8", "j10"]})).await;
    assert_eq!(
        proposed["opening_step"],
        json!({"seat": 1, "step": "select", "points": ["j8", "j10"]})
    );
    server.restart();
    let (a, b) = (a.by(&ana.at(&server)), a.by(&ben.at(&server)));
    assert_eq!(a.get().await, proposed);
    let text = server.get(&a.path("/board.txt")).await.text;
    assert!(text.contains("Soosyrv-8") && text.contains("select one of j8"), "{text}");
    assert_eq!(text.matches('?').count(), 2, "{text}");

    a.send("choice", json!({"point": "a1"})).await.refused(422, "not_proposed");
    a.send("choice", json!({"point": "j8", "count": 1})).await.refused(422, "invalid_request");
    step(&a, json!({"point": "j10"})).await;
    let over = a.play("a1").await;
    assert_eq!(points(&over), ["h8", "h9", "i9", "i8", "j10", "a1"]);
    assert_has(
        &over,
        json!({"opening_step": null, "black": {"name": "Ben"}, "clock": {"running": "black"}}),
    );

    assert!(b.call("resign").await.ok()["white"]["rating_change"].as_f64().unwrap() > 0.0);
    let rematch = b.call("rematch").await.with_status(201);
    assert_has(&rematch, json!({"opening": "soosyrv8", "black": {"name": "Ben", "seat": 1}}));
}

#[tokio::test]
async fn an_opening_that_does_not_suit_the_game_is_refused() {
    let server = Server::start().await;
    for body in [
        under("freestyle", "rif"),
        under("renju", "pro"),
        with(under("renju", "taraguchi10"), json!({"size": 19})),
        with(under("renju", "yamaguchi"), json!({"moves": "h8"})),
    ] {
        let detail = server.post("/games", body.clone()).await.refused(422, "invalid_request");
        assert!(detail.contains(body["opening"].as_str().unwrap()), "{detail}");
    }
}

#[tokio::test]
async fn pro_keeps_the_third_stone_from_the_centre() {
    let server = Server::start().await;
    let game = server.create(with(people(), under("standard", "pro"))).await;
    assert_has(&game.play("h8 h9").await["opening_step"], json!({"zone": null, "beyond": 2}));
    game.place("j10").await.refused(422, "outside_zone");
    assert_eq!(game.play("k10").await["opening_step"], Value::Null);
}

/// Takes the step that is due with the first answer that is accepted.
async fn take_any_step(game: &Game, due: &Value) -> Value {
    // They lie to one side of every axis that stones near the centre can have.
    let far = ["a3", "a4", "a5", "a6", "b4", "b5", "b6", "c5", "c6", "d6", "a2", "b3"];
    let (route, bodies) = match due["step"].as_str().unwrap() {
        "place" => (
            "moves",
            ["h8", "h9", "i9", "g7", "j8", "f9", "c3"].map(|point| json!({"point": point})).into(),
        ),
        "choose" => ("choice", vec![json!({"choice": due["choices"].as_array().unwrap().last()})]),
        "declare" => ("choice", vec![json!({"count": due["max"]})]),
        "propose" => {
            let count = usize::try_from(due["count"].as_u64().unwrap()).unwrap();
            ("choice", vec![json!({"points": far[..count]})])
        }
        _ => ("choice", vec![json!({"point": due["points"][0]})]),
    };
    for body in bodies {
        let reply = game.send(route, body).await;
        if reply.status == 200 {
            return reply.json();
        }
    }
    panic!("no answer to {due} was accepted");
}

#[tokio::test]
async fn the_ai_plays_every_opening_from_either_seat() {
    let server = Server::start().await;
    for (rule, opening) in OPENINGS {
        for (color, person) in [("black", 2), ("white", 1)] {
            let ai = json!({color: {"ai_level": 2}, "seed": 1});
            let game = server.create(with(under(rule, opening), ai)).await;
            let mut now = game.created.clone();
            while !now["opening_step"].is_null() {
                assert_eq!(now["opening_step"]["seat"], person, "{opening}");
                now = take_any_step(&game, &now["opening_step"]).await;
            }
            assert_eq!(now[now["turn"].as_str().unwrap()]["seat"], person, "{opening}");
        }
    }
}

#[tokio::test]
async fn seeks_are_paired_under_their_opening() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    ana.post("/seeks", under("standard", "rif")).await.refused(422, "invalid_request");
    ana.post("/seeks", under("renju", "rif")).await.with_status(201);
    let seek = ben.post("/seeks", under("renju", "rif")).await.with_status(201);
    let seek = ben.get(&format!("/seeks/{}?wait_s=25", seek["id"].as_str().unwrap())).await.ok();
    let game = server.get(&format!("/games/{}", seek["game"].as_str().unwrap())).await.ok();
    assert_has(&game, json!({"opening": "rif", "opening_step": {"step": "place"}}));
}

#[tokio::test]
async fn a_pass_is_kept_apart_from_the_moves_and_survives_a_file() {
    let mut server = Server::start().await;
    let game = server.create(with(people(), json!({"rule": "renju"}))).await;
    game.play("h8 a1 i9 a3 c13").await;
    pass(&game).await.refused(409, "pass_not_allowed");
    game.play("a5").await;
    assert_has(
        &pass(&game).await.ok(),
        json!({"turn": "white", "passes": [{"color": "black", "after": 6}]}),
    );
    assert!(server.get(&game.path("/board.txt")).await.text.contains("Black passed."));
    assert_has(
        &game.send("undo", json!({"plies": 1})).await.ok(),
        json!({"turn": "black", "passes": []}),
    );
    pass(&game).await.ok();
    let played = game.play("o15").await;
    assert_eq!(played["last_move"]["color"], "white");

    let copy = server.import("", server.get(&game.path("/export")).await.text).await;
    server.restart();
    let copy = copy.by(&server);
    for field in ["board", "passes", "turn"] {
        assert_eq!(copy.get().await[field], played[field]);
    }
    pass(&copy).await.ok();
    assert_has(&pass(&copy).await.ok()["result"], json!({"winner": null, "reason": "agreement"}));

    let freestyle = server.create(with(people(), json!({"moves": "h8 a1 i9 a3 c13 a5"}))).await;
    pass(&freestyle).await.refused(409, "pass_not_allowed");
    let both = freestyle.send("moves", json!({"pass": true, "point": "b2"})).await;
    both.refused(422, "invalid_request");
}

#[tokio::test]
async fn the_ai_answers_a_pass_with_a_stone() {
    let server = Server::start().await;
    let game = server.create(json!({"rule": "renju", "moves": "h8 a1 c13 a2 m3 a3 o15 a4"})).await;
    let lost = pass(&game).await.ok();
    assert_has(
        &lost,
        json!({"ai_move": {"color": "white", "point": "a5"}, "result": {"winner": "white"}}),
    );
}
