//! The lesson that is open, and the list of them all.

use std::collections::BTreeSet;

use hexloop_lessons::{Group, Lesson};
use hexloop_trace::{ModuleKind, link::Link};
use yew::prelude::*;

use super::{
    controls::{actions, button, card, element, icon, icon_button, icons, paragraph, remark},
    playhead::Playhead,
};
use crate::{
    Page, Ui,
    state::{Action, Dialog, LessonPlace, Move, Variant},
};

pub fn lesson_card(page: &Page) -> Option<Html> {
    let props = LessonCardProps {
        ui: page.ui(),
        lesson: page.lesson?,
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

#[derive(PartialEq, Properties)]
struct LessonCardProps {
    ui: Ui,
    lesson: &'static Lesson,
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
    let position = [("number", (lesson.position() + 1).into()), ("count", hexloop_lessons::all().count().into())];
    let previous = lesson.previous().map(|previous| {
        let label = ui.say("course-previous");
        html! {
            <a class="quiet" href={address_of(previous, props.embed)} aria-label={label.clone()} title={label}>
                {icon(icons::BACK)}
            </a>
        }
    });
    let head = html! {
        <div class="card-head">
            <div>
                {remark(ui.words().text("course-position", &position))}
                <h2>{lesson.title(ui.language)}</h2>
            </div>
            {previous}
            {icon_button("quiet", icons::CLOSE, ui.say("course-leave"), ui.on(Action::CloseLesson))}
        </div>
    };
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

/// How many notes have been read, and the ways to those before and after.
fn progress(props: &LessonCardProps) -> Html {
    let LessonCardProps { ui, lesson, place, .. } = props;
    let go_to = |step| ui.on(Action::Move(Move::To(step)));
    let status = match place.next {
        Some(_) => format!("{} / {}", place.read, place.count),
        None if place.finished => ui.say("course-finished"),
        None => String::new(),
    };
    let contrast = lesson.contrast.as_ref().zip(props.variant).map(|(other, present)| {
        let module = if other.module == ModuleKind::Detect { present.module } else { other.module };
        let compare = Action::Compare(present, Variant { node: other.node, module });
        button("button small", ui.say("course-contrast"), ui.on(compare))
    });
    let previous = place.previous.map(|step| button("button small", ui.say("course-previous-note"), go_to(step)));
    let next = match place.next {
        Some(step) if place.read == 0 => button("button small primary", ui.say("course-begin"), go_to(step)),
        Some(step) => button("button small primary", ui.say("course-onward"), go_to(step)),
        None if place.finished => onward(props, "button small primary"),
        None => Html::default(),
    };
    actions([remark(status), contrast.unwrap_or_default(), previous.unwrap_or_default(), next])
}

fn onward(LessonCardProps { ui, lesson, embed, .. }: &LessonCardProps, class: &'static str) -> Html {
    match lesson.next() {
        _ if *embed => Html::default(),
        Some(next) => link(next, *embed, class, ui.say("course-next")),
        None => button(class, ui.say("course-all"), ui.opens(Dialog::Lessons)),
    }
}

fn link(lesson: &Lesson, embed: bool, class: &'static str, label: String) -> Html {
    html! { <a {class} href={address_of(lesson, embed)}>{label}</a> }
}

fn address_of(lesson: &Lesson, embed: bool) -> String {
    let fragment = Link { embed, ..Link::lesson(&lesson.id) }.to_fragment();
    format!("#{}", fragment.expect("a lesson's id is short"))
}

pub fn catalogue(ui: &Ui, open: Option<&Lesson>, finished: &BTreeSet<String>) -> Html {
    let entry = |lesson: &Lesson| {
        let is_open = open.is_some_and(|open| open.id == lesson.id);
        html! {
            <li>
                <a class="entry" href={address_of(lesson, false)} aria-current={is_open.then_some("page")}>
                    <span class="muted">{lesson.position() + 1}</span>
                    {lesson.title(ui.language)}
                    if finished.contains(&lesson.id) {
                        <span class="done" role="img" aria-label={ui.say("course-done")}>{icon(icons::CHECK)}</span>
                    }
                </a>
            </li>
        }
    };
    let group = |group: &Group| {
        html! { <section><h3>{group.title(ui.language)}</h3><ol>{for group.lessons.iter().map(entry)}</ol></section> }
    };
    element("div", "catalogue", hexloop_lessons::groups().iter().map(group).collect())
}
