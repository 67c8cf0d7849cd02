//! A link opens on what its sender was looking at.

use hexloop_trace::{ModuleKind, NodeVersion, Watch};
use hexloop_web_state::{Dialog, Embedding, GuessAction, Pane, ValueAction, Variant, Watched};

use super::{
    lessons::{follow, note, read_to_the_end},
    surveying::guess,
    values::act_and_look,
    *,
};

const QUEUES: &str = "setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));";
const ACCOUNTS: &str = "async function pay(account) {
  await null;
  account.sums['a.b, c'] += 1;
  console.log('paid');
}
pay({ sums: { 'a.b, c': 10 } });
pay({ sums: { 'a.b, c': 20 } });";
const OVERSOLD: &str = include_str!("../../../../tests/fixtures/races/samples/oversold.js");

fn shared(state: &State) -> State {
    follow(&state.link("", false).unwrap())
}

fn by_hand(options: &str, code: &str) -> State {
    follow(&format!("#{options}&code={}", hexloop_trace::link::encode_value(code)))
}

fn comparing() -> State {
    let mut state = open(QUEUES);
    let side = |node, module| Variant { node, module, browser: false };
    let (left, right) = (side(NodeVersion::V18, ModuleKind::CommonJs), side(NodeVersion::V24, ModuleKind::Module));
    act(&mut state, Action::Compare(left, right));
    state
}

/// It watches a property of the second of two variables with one name, and has since moved on.
fn watching() -> State {
    let mut state = open(ACCOUNTS);
    act_and_look(&mut state, Action::VisitRow(0));
    let mut accounts = state.inspection().unwrap().variables.iter().filter(|variable| variable.name == "account");
    let (variable, path) = (accounts.nth(1).unwrap().id, vec!["sums".to_owned(), "a.b, c".to_owned()]);
    let watch = Watch { variable, path, step: state.cursor() };
    let watched = Watched { name: "account.sums[a.b, c]".to_owned(), watch };
    act_and_look(&mut state, Action::Values(ValueAction::Watch(Some(watched))));
    act(&mut state, Action::ClearPicks);
    act_and_look(&mut state, Action::Move(Move::Last));
    state
}

fn history(state: &mut State) -> Vec<String> {
    act_and_look(state, Action::Toast(None));
    state.values.history.as_ref().unwrap().accesses.iter().map(|access| access.value.clone()).collect()
}

fn check(state: &mut State) {
    let effort = hexloop_check::Effort { runs: 40, ..Default::default() };
    let check = hexloop_check::check(&Question::Check.program(&state.program), host(false), effort);
    act(state, Action::Surveyed(state.survey.number, Question::Check, Found::Check(Rc::new(check))));
}

fn shown_panes(state: &State) -> Vec<Pane> {
    Pane::ALL.into_iter().filter(|&pane| !state.hides(pane)).collect()
}

#[test]
fn the_open_reason_travels() {
    let mut state = open(QUEUES);
    act(&mut state, Action::VisitRow(2));
    act(&mut state, Action::TogglePick(0));
    let opened = shared(&state);
    assert_eq!((&opened.picks, opened.cursor()), (&vec![2, 0], state.cursor()));
}

#[test]
fn a_comparison_travels_only_while_it_is_open() {
    let mut state = comparing();
    let opened = shared(&state);
    assert_eq!((opened.dialog, opened.survey.sides), (Some(Dialog::Compare), state.survey.sides));
    act(&mut state, Action::Show(None));
    assert_eq!(shared(&state).dialog, None);
}

#[test]
fn a_watched_property_travels_with_its_history() {
    let mut state = watching();
    let mut opened = shared(&state);
    assert_eq!(opened.link("", false), state.link("", false), "it is passed on before it has been found");
    assert!(history(&mut state).ends_with(&["20".to_owned(), "21".to_owned()]));
    assert_eq!(history(&mut opened), history(&mut state));
    assert_eq!((&opened.values.watched, opened.cursor()), (&state.values.watched, state.cursor()));
    assert_eq!(opened.link("", false), state.link("", false));
}

#[test]
fn a_failing_run_travels_and_its_story_is_looked_for_first() {
    let mut state = open(OVERSOLD);
    check(&mut state);
    let found = state.survey.check().unwrap();
    let witness = found.failure.iter().chain(&found.hazards).next().unwrap().clone();
    act(&mut state, Action::ChooseOutcome(witness.schedule.clone()));

    let mut opened = shared(&state);
    assert_eq!((printed(&opened), opened.next_question()), (witness.stdout.clone(), Some(Question::Check)));
    check(&mut opened);
    assert_eq!(opened.shown_witness(), Some(&witness));
    assert!(opened.markdown("").contains("\n1. The function on line 4"), "{}", opened.markdown(""));
}

#[test]
fn a_changed_lesson_travels_with_the_note_that_asked_for_the_change() {
    let mut state = follow("#lesson=await-hops");
    read_to_the_end(&mut state);
    let changed = state.program.files[0].text.replace("return value()", "return await value()");
    retype(&mut state, &changed);
    let opened = shared(&state);
    assert!(note(&opened).contains("Change line 4"));
    assert_eq!(opened.program.files[0].text, changed);
}

#[test]
fn a_quiz_keeps_its_answer_even_once_the_sender_has_seen_it() {
    let mut state = open(QUEUES);
    survey(&mut state);
    guess(&mut state, &["tick", "promise", "immediate"]);
    press(&mut state, Move::Last);
    let mut opened = State::default();
    opened.apply(Action::Open(Opening::from_fragment(&state.link("", false).unwrap()).unwrap().unwrap()));
    assert!(opened.output_hidden(), "before the run arrives");
    let opened = shared(&state);
    assert_eq!((opened.output_hidden(), opened.cursor(), opened.guess.unwrap().order.len()), (true, 0, 3));

    act(&mut state, Action::VisitRow(1));
    assert_eq!((shared(&state).output_hidden(), shared(&state).picks), (false, vec![1]));
}

#[test]
fn a_links_quiz_ends_with_the_link_and_the_visitors_own_does_not() {
    let mut state = by_hand("guess=1", QUEUES);
    act(&mut state, Action::Open(Opening::starter()));
    assert!(!state.output_hidden());
    act(&mut state, Action::Guess(GuessAction::Toggle));
    act(&mut state, Action::Open(Opening::starter()));
    assert!(state.output_hidden());
    act(&mut state, Action::Open(Opening::from_fragment("#lesson=four-queues&why=2").unwrap().unwrap()));
    assert_eq!((state.output_hidden(), state.picks), (false, vec![1]));
}

#[test]
fn options_work_by_hand_on_either_side_of_the_code() {
    let state = follow("#code=console.log(1);console.log(2)&guess=1&node=18");
    assert_eq!((state.output_hidden(), printed(&state)), (true, "1\n2\n".to_owned()));
    assert_eq!(follow("#code=console.log(1);console.log(2)&why=1,2").picks, [0, 1]);
    assert_eq!(by_hand("why=1%2C3", QUEUES).picks, [0, 2]);
    let sides = by_hand("compare=10,24", QUEUES).survey.sides.unwrap();
    assert_eq!(sides.map(|side| (side.node.major(), side.module)), [10, 24].map(|node| (node, ModuleKind::CommonJs)));
    assert_eq!(history(&mut by_hand("watch=n", "let n = 1; n += 1;")), ["1", "1", "2"]);
}

#[test]
fn a_value_that_makes_no_sense_still_opens_the_program() {
    let huge = "99999999999999999999";
    for options in
        ["why=0", "why=4", "why=1,1", "why=", "why=%ff", "compare=7,24", "compare=24", "watch=", "watch=nobody"]
            .map(str::to_owned)
            .into_iter()
            .chain([
                format!("why={huge}"),
                format!("watch=a&watch-at=4000000000,{huge}"),
                "note=9&lesson=node-11".to_owned(),
            ])
    {
        let mut state = by_hand(&options, QUEUES);
        act_and_look(&mut state, Action::Toast(None));
        assert_eq!(printed(&state), "tick\npromise\nimmediate\n", "{options}");
        assert!(state.picks.len() < 2 && state.dialog.is_none() && state.values.watched.is_none(), "{options}");
        assert!(state.lesson_place.showing.is_empty(), "{options}");
    }
}

#[test]
fn an_embed_has_its_own_panes_and_may_play_or_be_a_quiz() {
    let mut state = open(QUEUES);
    press(&mut state, Move::Last);
    let embed = |embedding: &Embedding| follow(&state.embed_link("", embedding).unwrap());
    assert_eq!(shown_panes(&embed(&Embedding::default())), Pane::ALL[..5]);

    let two = Embedding::default().toggling(Pane::Loop).toggling(Pane::Variables);
    assert_eq!(shown_panes(&embed(&two)), [Pane::Code, Pane::Result]);
    let one = two.toggling(Pane::Result);
    assert_eq!(one.toggling(Pane::Code), one, "the last pane stays");

    let playing = embed(&Embedding { plays: true, ..two });
    assert!(playing.player.playing && playing.cursor() < state.cursor());
    let quiz = embed(&Embedding { is_quiz: true, plays: true, ..one });
    assert!(quiz.output_hidden() && !quiz.player.playing);
    assert_eq!(shown_panes(&quiz), [Pane::Code, Pane::Result]);
}

#[test]
fn without_the_course_a_lesson_says_so_and_a_program_still_opens() {
    use hexloop_web_state::Notice;
    assert_eq!(Opening::from_fragment_in("#puzzle=emit", None).err(), Some(Notice::CourseUnavailable));
    let opening = Opening::from_fragment_in("#lesson=node-11&code=1", None).unwrap().unwrap();
    assert_eq!((opening.program.files[0].text.as_str(), opening.notice), ("1", Some(Notice::CourseUnavailable)));
    assert!(!Opening::needs_course("#code=a&lesson=b"));
}

#[test]
fn markdown_has_the_open_reason_or_the_open_comparison() {
    let mut state = open(QUEUES);
    act(&mut state, Action::VisitRow(1));
    survey(&mut state);
    let text = state.markdown("");
    assert!(text.contains("\n### Why") && text.contains("\n1. ") && text.contains("nextTick queue"), "{text}");

    let mut state = comparing();
    survey(&mut state);
    let text = state.markdown("");
    assert!(text.contains("Node 18, as CommonJS:\n\n```text\ntick\npromise\n"), "{text}");
    assert!(text.contains("Node 24, as an ES module:\n\n```text\npromise\ntick\n"), "{text}");
}

/// One link with each option, as the page wrote them when the options were new.
#[test]
fn stored_links_keep_their_viewpoints() {
    let links: Vec<_> = include_str!("../fixtures/viewpoints.links").lines().collect();
    let [why, compare, watch, story, changed, quiz, embed, puzzle] = links[..] else { panic!("there are eight") };
    assert_eq!(follow(why).picks, [2, 0]);
    assert_eq!(follow(compare).survey.sides, comparing().survey.sides);
    assert_eq!(history(&mut follow(watch)), history(&mut watching()));
    assert!(follow(story).awaits_story() && printed(&follow(story)).contains("stock -1"));
    assert!(note(&follow(changed)).contains("Change line 4"));
    assert!(follow(quiz).output_hidden());
    assert!(follow(embed).player.playing);
    assert_eq!(shown_panes(&follow(embed)), [Pane::Code, Pane::Result]);
    assert_eq!((follow(puzzle).output_hidden(), follow(puzzle).picks), (false, vec![1]));
}
