// Clicks, and what an element does once their listeners have run.
'use strict';

const { dispatch, isHeard, pathFrom } = require('../dispatch.js');
const { classes, trusted } = require('../events.js');
const { selectAll } = require('./selectors.js');
const tree = require('./tree.js');

const { refuse } = binding('host');
const { objectOf } = tree;

/** @typedef {import('./tree.js').TreeNode} TreeNode */
/** @typedef {import('../tasks.js').Steps} Steps */

const CLICK = { bubbles: true, cancelable: true, composed: true };
/** What a real click also fires, as the pointer arrives and the focus moves. */
const OTHER_INPUT = `pointerover pointerenter pointermove pointerdown pointerup mouseover mouseenter mousemove mousedown
  mouseup focus focusin`.split(/\s+/);

/** @param {TreeNode} node */
const isControl = (node) => ['button', 'input', 'select', 'textarea'].includes(node.tag);
/** @param {TreeNode} node */
const isDisabled = (node) => isControl(node) && node.attributes.has('disabled');
/** @param {TreeNode} node */
const typeOf = (node) => node.attributes.get('type')?.toLowerCase() ?? (node.tag === 'button' ? 'submit' : 'text');

/** @type {(node: TreeNode, isReal: boolean) => Steps} */
function* click(node, isReal) {
  if (isDisabled(node) || node.isBeingClicked) return;
  const { PointerEvent } = classes;
  const event = isReal ? trusted('click', { ...CLICK, detail: 1 }, PointerEvent) : new PointerEvent('click', CLICK);
  node.isBeingClicked = !isReal;
  yield* dispatch(objectOf(node), event);
  node.isBeingClicked = false;
}

/** @type {(selector: string) => Steps} */
function* realClick(selector) {
  const [node] = selectAll(tree.root, selector);
  if (!node) return binding('page').noteNothingToClick(selector);
  const path = pathFrom(objectOf(node), 'click');
  const unfired = OTHER_INPUT.find((type) => path.some((object) => isHeard(object, type)));
  if (unfired) refuse(`the ${unfired} event of a real click`);
  if (!tree.ancestry(node).some(isDisabled)) yield* click(node, true);
}

/** @param {TreeNode} node The radio buttons that checking it unchecks. */
function rivalsOf(node) {
  const name = node.attributes.get('name');
  if (!name || typeOf(node) !== 'radio') return [];
  const isRival = (/** @type {TreeNode} */ other) =>
    other !== node && typeOf(other) === 'radio' && other.attributes.get('name') === name;
  return tree.descendants(tree.ancestry(node).find(({ tag }) => tag === 'form') ?? tree.root).filter(isRival);
}

/** @type {(node: TreeNode, checked: boolean) => void} */
function setChecked(node, checked) {
  if (checked) for (const rival of rivalsOf(node)) rival.checked = false;
  node.checked = checked;
  tree.touch(node);
}

/**
 * A box changes before the listeners run, and changes back if one of them cancels the click.
 * @type {(node: TreeNode) => import('../dispatch.js').Activation}
 */
function toggle(node) {
  const was = tree.isChecked(node);
  const chosen = rivalsOf(node).find(tree.isChecked);
  setChecked(node, typeOf(node) === 'radio' || !was);
  return function* (isCancelled) {
    if (isCancelled) return chosen ? setChecked(chosen, true) : setChecked(node, was);
    if (!node.isConnected || tree.isChecked(node) === was) return;
    yield* dispatch(objectOf(node), trusted('input', { bubbles: true, composed: true }));
    yield* dispatch(objectOf(node), trusted('change', { bubbles: true }));
  };
}

/** @type {(form: TreeNode, type: string) => Steps} */
function* useForm(form, type) {
  const isChecked = (/** @type {TreeNode} */ { attributes }) => attributes.has('required') || attributes.has('pattern');
  if (type === 'reset' || tree.descendants(form).some(isChecked)) refuse('resetting or validating a form');
  if (yield* dispatch(objectOf(form), trusted('submit', { bubbles: true, cancelable: true })))
    refuse('submitting a form');
}

/** @type {(label: TreeNode, event: any) => Steps} */
function* passToControl(label, event) {
  const id = label.attributes.get('for');
  const control = id === undefined ? tree.descendants(label).find(isControl) : tree.elementWithId(id);
  if (control && !tree.ancestry(tree.nodeOf(event.target)).includes(control)) yield* click(control, event.isTrusted);
}

/** @type {(node: TreeNode, event: any) => import('../dispatch.js').Activation | undefined} */
function activationOf(node, event) {
  if (tree.isCheckable(node)) return toggle(node);
  const form = tree.ancestry(node).find(({ tag }) => tag === 'form');
  const usesForm = form?.isConnected && isControl(node) && ['submit', 'reset'].includes(typeOf(node));
  const navigates = node.tag === 'a' && node.attributes.get('href')?.startsWith('#') === false;
  if (!usesForm && !navigates && node.tag !== 'label' && node.tag !== 'summary') return undefined;
  return function* (isCancelled) {
    if (isCancelled) return;
    if (form && usesForm) yield* useForm(form, typeOf(node));
    else if (node.tag === 'label') yield* passToControl(node, event);
    else refuse(navigates ? 'following a link' : 'opening a <details>');
  };
}

module.exports = { activationOf, click, realClick, setChecked, typeOf };
