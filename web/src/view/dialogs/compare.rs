//! The same program on two versions, on Node and in a browser, or as two kinds of module, side by side.

use hexloop_trace::{Changes, Ending, ModuleKind, Settings, Trace, Why, without_readings};
use yew::prelude::*;

use crate::{
    Page, Ui,
    state::{Action, Edit, Found, Question, Variant},
    view::{
        bar::{module_name, version_name, versions},
        controls::{actions, button, card, element, paragraph, picker, prose, remark},
        results::failure_text,
    },
};

/// How many writes each side lists, and how many of those come before the first difference.
const LISTED: usize = 200;
const CONTEXT: usize = 20;
const WRITE_CHARACTERS: usize = 1000;

pub fn comparison(page: &Page) -> Html {
    let Some(sides) = page.survey.sides else { return remark(page.ui().say("compare-nothing")) };
    let props = ComparisonProps {
        ui: page.ui(),
        sides,
        runs: sides.map(|variant| page.survey.answer(Question::Run { variant, record: true }).cloned()),
        cause: page.survey.answer(Question::Explain(sides)).cloned(),
        settings: page.program.settings.clone(),
        ran_as: page.trace().map(|trace| trace.module),
    };
    html! { <Comparison ..props /> }
}

#[derive(PartialEq, Properties)]
struct ComparisonProps {
    ui: Ui,
    sides: [Variant; 2],
    /// Each is None until the worker has answered.
    runs: [Option<Found>; 2],
    cause: Option<Found>,
    settings: Settings,
    /// The kind of module that the page's own run took the entry file for.
    ran_as: Option<ModuleKind>,
}

#[component]
fn Comparison(props: &ComparisonProps) -> Html {
    let ComparisonProps { ui, runs, cause, .. } = props;
    let words = ui.words();
    let pair = match runs {
        [Some(Found::Trace(left)), Some(Found::Trace(right))] => Some((left, right)),
        _ => None,
    };
    let difference = pair.and_then(|(left, right)| left.compare(right));
    let verdict = match (pair, &difference) {
        (Some((left, right)), Some(difference)) => {
            let first = element("h4", "", prose(&words.difference(left, right, difference)));
            let cause = match cause {
                Some(Found::Cause(Some(rule))) => paragraph(&words.version_rule(*rule)),
                Some(_) => paragraph(&words.version_rule(difference.rule)),
                None => remark(ui.say("compare-searching")),
            };
            card("tone-warning", [first, cause])
        }
        (Some((left, right)), None) => {
            let sameness = words.sameness(left, right);
            card(if sameness.is_certain { "tone-good" } else { "tone-warning" }, [paragraph(&sameness.text)])
        }
        (None, _) => card("", [remark(ui.say("compare-running"))]),
    };

    let start = difference.as_ref().and_then(|it| it.left.or(it.right)).unwrap_or(0).saturating_sub(CONTEXT);
    let listed = |trace: &Trace| start.min(trace.output.len())..(start + LISTED).min(trace.output.len());
    let changes = pair.filter(|_| difference.is_some()).map(|(left, right)| {
        let lines = without_readings(&[&left.output, &right.output], left.read_clock || right.read_clock);
        let Changes { left, right } = Changes::between(&lines[0][listed(left)], &lines[1][listed(right)]);
        [left, right]
    });
    let side = |index: usize| {
        let body = match &runs[index] {
            Some(Found::Trace(trace)) => {
                let changed = changes.as_ref().map_or(&[][..], |changes| &changes[index]);
                let why = difference.as_ref().and_then(|it| Some(&it.whys.as_ref()?[index]));
                output(ui, trace, listed(trace), changed, why)
            }
            Some(Found::Nothing(failure)) => remark(failure_text(ui, failure)),
            _ => Html::default(),
        };
        card("side", [pickers(props, index), body])
    };
    html! { <><div role="status">{verdict}</div><div class="sides">{side(0)}{side(1)}</div></> }
}

fn pickers(ComparisonProps { ui, sides, settings, ran_as, .. }: &ComparisonProps, index: usize) -> Html {
    let sides = *sides;
    let own = sides[index];
    let choose = ui.dispatch.reform(move |variant| {
        if index == 0 { Action::Compare(variant, sides[1]) } else { Action::Compare(sides[0], variant) }
    });
    let label = |id| ui.say_with(id, "left", index == 0);
    let modules = [ModuleKind::CommonJs, ModuleKind::Module];
    let ui = &Ui { in_browser: own.browser, ..ui.clone() };
    let mut settings = settings.clone();
    settings.run_on(own.version());
    if ran_as.is_some_and(|module| module != own.module) {
        settings.module = own.module;
    }
    let dispatch = ui.dispatch.clone();
    let switch = move |_| {
        dispatch.emit(Action::Show(None));
        dispatch.emit(Action::Edit(Edit::Configure(settings.clone())));
    };
    actions([
        picker(
            label("compare-version"),
            &versions(false),
            own.version(),
            |version| version_name(ui, version),
            choose.reform(move |version| own.on(version)),
        ),
        picker(
            label("compare-module"),
            &modules,
            own.module,
            |kind| module_name(ui, kind),
            choose.reform(move |module| Variant { module, ..own }),
        ),
        button("button", ui.say("compare-switch"), switch.into()),
    ])
}

fn output(ui: &Ui, trace: &Trace, listed: std::ops::Range<usize>, changed: &[bool], why: Option<&Why>) -> Html {
    let words = ui.words().about(trace);
    let folded = |count: usize| (count > 0).then(|| remark(ui.say_with("output-folded", "count", count)));
    let lines = trace.output[listed.clone()].iter().enumerate().map(|(index, write)| {
        let text: String = write.text.trim_end_matches('\n').chars().take(WRITE_CHARACTERS).collect();
        element("li", if changed.get(index) == Some(&true) { "differs" } else { "" }, text.into())
    });
    let caveats = trace.caveats();
    let is_plain_end = matches!(trace.ending, Ending::Exited { code: 0, .. }) || caveats.cut_run_short();
    let ending = (!is_plain_end).then(|| paragraph(&words.ending(trace)));
    let caveats: Html = caveats.iter().map(|caveat| paragraph(&words.caveat(caveat))).collect();
    let reasons = why.map(|why| {
        let chain =
            why.deciding_first().into_iter().map(|reason| element("li", "", prose(&words.reason(trace, reason))));
        html! { <><h4>{prose(&words.why_title(trace, why))}</h4>{element("ol", "chain", chain.collect())}</> }
    });
    html! {
        <>
            {folded(listed.start)}
            <ol class="lines" tabindex="0">{for lines}</ol>
            {folded(trace.output.len() - listed.end)}
            {ending}
            {caveats}
            {reasons}
        </>
    }
}
