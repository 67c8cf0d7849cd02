//! The lesson or the puzzle that is open.

use hexloop_lessons::{Lesson, Sequence};
use hexloop_trace::ModuleKind;
use yew::prelude::*;

use super::{
    controls::{actions, button, card, element, icon, icon_button, icons, paragraph, remark},
    playhead::Playhead,
};
use crate::{
    Page, Ui,
    browser::course,
    state::{Action, Dialog, LessonPlace, Move, Variant, lesson_fragment},
};

pub fn lesson_card(page: &Page) -> Option<Html> {
    let lesson = page.lesson?;
    let props = LessonCardProps {
        ui: page.ui(),
        lesson,
        sequence: Fixed(course::downloaded()?.sequence_of(lesson)),
        place: page.lesson_place.clone(),
        is_changed: page.unchanged_lesson().is_none(),
        variant: page.trace().map(Variant::of),
        tone: Playhead::of(page).tone(),
        has_moved: page.cursor() > 0,
        output_hidden: page.output_hidden(),
        embed: page.embed,
    };
    Some(html! { <LessonCard ..props /> })
}

/// It follows from the lesson, and so need not be compared.
struct Fixed(&'static Sequence);

impl PartialEq for Fixed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(PartialEq, Properties)]
struct LessonCardProps {
    ui: Ui,
    lesson: &'static Lesson,
    sequence: Fixed,
    place: LessonPlace,
    /// Whether the files or the settings are no longer the lesson's own.
    is_changed: bool,
    /// How the program on the screen was run.
    variant: Option<Variant>,
    tone: String,
    /// Whether the cursor has left the first step.
    has_moved: bool,
    output_hidden: bool,
    embed: bool,
}

#[component]
fn LessonCard(props: &LessonCardProps) -> Html {
    let LessonCardProps { ui, lesson, place, .. } = props;
    if lesson.is_puzzle {
        return puzzle(props);
    }
    let head = head(props, ["course-position", "course-previous", "course-skip", "course-leave"]);
    let summary = html! { <div class="lesson-summary" tabindex="0">{paragraph(&lesson.summary(ui.language))}</div> };

    let tone = if props.is_changed { "tone-main" } else { props.tone.as_str() };
    let note = |&index: &usize| {
        element("div", classes!("lesson-note", tone.to_owned()), paragraph(&lesson.note(index, ui.language)))
    };
    // A note may give the output away.
    let notes = place.showing.iter().filter(|_| !props.output_hidden).map(note);
    let notes = html! { <div class="live" aria-live="polite">{for notes}</div> };
    let footer = if props.is_changed {
        let restore = link(lesson, props.embed, "button small", ui.say("course-restore"));
        html! { <>{remark(ui.say("course-changed"))}{actions([restore, onward(props, "button small")])}</> }
    } else if props.output_hidden {
        Html::default()
    } else {
        progress(props)
    };
    let is_under_way = props.has_moved && !place.showing.is_empty() && !props.output_hidden;
    card(if is_under_way { "lesson under-way" } else { "lesson" }, [head, summary, notes, footer])
}

/// The ids are those of the position, and of the buttons that go back, go on and close.
fn head(props: &LessonCardProps, [position, back, skip, leave]: [&str; 4]) -> Html {
    let LessonCardProps { ui, lesson, sequence: Fixed(sequence), .. } = props;
    let group = sequence.group_of(lesson).map_or("", |group| group.title(ui.language));
    let numbers = [("number", (sequence.position(lesson) + 1).into()), ("count", sequence.all().count().into())];
    let arrow = |other: Option<&Lesson>, path, id| {
        let (href, label) = (address_of(other?, props.embed), ui.say(id));
        Some(html! { <a class="quiet" {href} aria-label={label.clone()} title={label}>{icon(path)}</a> })
    };
    html! {
        <div class="card-head">
            <div>
                {remark(format!("{} · {group}", ui.words().text(position, &numbers)))}
                <h2>{lesson.title(ui.language)}</h2>
            </div>
            {arrow(sequence.before(lesson), icons::BACK, back)}
            {arrow(sequence.after(lesson), icons::STEP, skip)}
            {icon_button("quiet", icons::CLOSE, ui.say(leave), ui.on(Action::CloseLesson))}
        </div>
    }
}

/// Its explanation comes once the output shows.
fn puzzle(props: &LessonCardProps) -> Html {
    let LessonCardProps { ui, lesson, embed, .. } = props;
    let head = head(props, ["puzzle-position", "puzzle-previous", "puzzle-skip", "puzzle-leave"]);
    let explanation = (!props.output_hidden)
        .then(|| element("div", classes!("lesson-note", "tone-main"), paragraph(&lesson.summary(ui.language))));
    let footer = if props.is_changed {
        let restore = link(lesson, *embed, "button small", ui.say("puzzle-restore"));
        Html::from_iter([remark(ui.say("puzzle-changed")), actions([restore, onward(props, "button small")])])
    } else if props.output_hidden {
        Html::default()
    } else {
        actions([onward(props, "button small primary")])
    };
    card("lesson", [head, html! { <div class="live" aria-live="polite">{explanation}</div> }, footer])
}

/// The ways to the notes before and after those on the screen.
pub fn note_buttons(ui: &Ui, place: &LessonPlace) -> [Html; 2] {
    let go_to = |class, id, step| button(class, ui.say(id), ui.on(Action::Move(Move::To(step))));
    let onward = if place.read == 0 { "course-begin" } else { "course-onward" };
    let previous = place.previous.map(|step| go_to("button small", "course-previous-note", step));
    [previous, place.next.map(|step| go_to("button small primary", onward, step))].map(Option::unwrap_or_default)
}

/// How many notes have been read, and the ways to those before and after.
fn progress(props: &LessonCardProps) -> Html {
    let LessonCardProps { ui, lesson, place, .. } = props;
    let status = match place.next {
        Some(_) => format!("{} / {}", place.read, place.count),
        None if place.finished => ui.say("course-finished"),
        None => String::new(),
    };
    let contrast = lesson.contrast.as_ref().zip(props.variant).map(|(other, present)| {
        let module = if other.module == ModuleKind::Detect { present.module } else { other.module };
        let compare =
            Action::Compare(present, Variant { module, ..present }.on((!other.browser).then_some(other.node)));
        button("button small", ui.say("course-contrast"), ui.on(compare))
    });
    let [previous, next] = note_buttons(ui, place);
    let next = if place.finished { onward(props, "button small primary") } else { next };
    actions([remark(status), contrast.unwrap_or_default(), previous, next])
}

fn onward(LessonCardProps { ui, lesson, sequence, embed, .. }: &LessonCardProps, class: &'static str) -> Html {
    let (next_id, all_id, all) = match lesson.is_puzzle {
        true => ("puzzle-next", "puzzle-all", Dialog::Puzzles),
        false => ("course-next", "course-all", Dialog::Lessons),
    };
    match sequence.0.after(lesson) {
        _ if *embed => Html::default(),
        Some(next) => link(next, *embed, class, ui.say(next_id)),
        None => button(class, ui.say(all_id), ui.opens(all)),
    }
}

pub fn link(lesson: &Lesson, embed: bool, class: &'static str, label: String) -> Html {
    html! { <a {class} href={address_of(lesson, embed)}>{label}</a> }
}

pub fn address_of(lesson: &Lesson, embed: bool) -> String {
    format!("#{}{}", lesson_fragment(lesson), if embed { "&embed=1" } else { "" })
}
