//! The current store of each `AsyncLocalStorage`, above the variables, and where one was lost.

use hexloop_trace::{Store, Trace};
use yew::prelude::*;

use crate::{
    Ui,
    state::{Action, Move},
    view::controls::{element, jump, prose},
};

pub fn stores(ui: &Ui, trace: &Trace, stores: &[Store]) -> Option<Html> {
    let view = |store: &Store| {
        let row = [
            element("code", "name clip", format!("{}.getStore()", store.storage).into()),
            element("code", "value clip", store.value.clone().into()),
            element("span", "who", ui.say("values-store").into()),
        ];
        let loss = store.lost.as_ref().map(|lost| {
            let show =
                jump(ui.say("values-show-loss").into(), ui.on(Action::Move(Move::To(trace.call(lost.callback).began))));
            element("p", "lost", [prose(&ui.words().lost_store(trace, lost)), " ".into(), show].into_iter().collect())
        });
        [element("div", "store", row.into_iter().collect())].into_iter().chain(loss)
    };
    (!stores.is_empty()).then(|| element("div", "stores", stores.iter().flat_map(view).collect()))
}
