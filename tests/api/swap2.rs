use crate::harness::*;

fn swap2(seats: Value) -> Value {
    with(seats, json!({"opening": "swap2"}))
}

async fn choose(game: &Game, choice: &str) -> Reply {
    game.send("choice", json!({"choice": choice})).await
}

#[tokio::test]
async fn seats_keep_their_tokens_clocks_and_records_when_the_colours_change() {
    let server = Server::start().await;
    let ana = server
        .register("Ana")
        .await
        .create(swap2(json!({"white": {"open": true}, "clock": {"initial_s": 600}})))
        .await;
    let ben = ana.by(&server.register("Ben").await);
    assert_eq!(
        ben.call("join").await.ok()["swap2"],
        json!({"seat": 1, "step": "place", "stones_left": 3})
    );
    choose(&ana, "black").await.refused(409, "wrong_opening_step");
    let opened = ana.play("h8 h9 j10").await;
    assert_eq!(
        opened["swap2"],
        json!({"seat": 2, "step": "choose", "choices": ["black", "white", "two_more"]})
    );
    ben.place("a1").await.refused(409, "wrong_opening_step");
    ben.call("undo").await.refused(409, "wrong_opening_step");

    assert_has(
        &choose(&ben, " Black").await.ok(),
        json!({
            "swap2": null, "turn": "white", "clock": {"running": "white"},
            "black": {"seat": 2, "name": "Ben"}, "white": {"seat": 1, "name": "Ana"},
        }),
    );
    ben.place("a1").await.refused(409, "not_your_turn");
    choose(&ana, "black").await.refused(409, "wrong_opening_step");
    ana.call("undo").await.refused(409, "nothing_to_undo");
    ana.play("a1").await;
    assert_has(
        &ana.call("resign").await.ok()["result"],
        json!({"winner": "black", "winner_name": "Ben"}),
    );
    assert_eq!(counts(&server.record("Ana").await["as_white"]), [1, 0, 1, 0]);
}

#[tokio::test]
async fn two_more_stones_hand_the_choice_back() {
    let server = Server::start().await;
    let game = server.create(swap2(between("Ana", "Ben"))).await;
    game.play("h8 h9 j10").await;
    assert_eq!(
        choose(&game, "two_more").await.ok()["swap2"],
        json!({"seat": 2, "step": "place", "stones_left": 2})
    );
    assert_eq!(
        game.play("a1 a2").await["swap2"],
        json!({"seat": 1, "step": "choose", "choices": ["black", "white"]})
    );
    choose(&game, "two_more").await.refused(409, "wrong_opening_step");
    assert_has(
        &choose(&game, "white").await.ok(),
        json!({"white": {"name": "Ana"}, "turn": "white"}),
    );
}

#[tokio::test]
async fn the_ai_takes_the_better_colour() {
    let server = Server::start().await;
    let answer_to = async |stones| server.create(swap2(json!({}))).await.play(stones).await;
    assert_has(
        &answer_to("h8 a1 i9").await,
        json!({"black": {"ai_level": 3}, "turn": "white", "ai_move": null}),
    );
    assert_has(
        &answer_to("a1 h8 o15").await,
        json!({"white": {"ai_level": 3}, "turn": "black", "ai_move": {"color": "white"}}),
    );
}

#[tokio::test]
async fn the_ai_opens_with_three_stones_and_chooses_after_two_more() {
    let server = Server::start().await;
    let game = server.create(swap2(json!({"black": {"ai_level": 2}}))).await;
    assert_eq!((points(&game.created).len(), &game.created["swap2"]["seat"]), (3, &json!(2)));
    choose(&game, "two_more").await.ok();
    let free: Vec<_> = ["a1", "o1", "a15", "o15", "h1"]
        .into_iter()
        .filter(|point| !points(&game.created).contains(point))
        .collect();
    let settled = game.play(&free[..2].join(" ")).await;
    assert!(
        settled["swap2"].is_null()
            && settled[settled["turn"].as_str().unwrap()]["ai_level"].is_null()
    );
}
