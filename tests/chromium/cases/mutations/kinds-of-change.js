// Each way to change text gives its own records.
const box = document.body.appendChild(document.createElement('div'));
const observer = new MutationObserver(() => {});
observer.observe(box, { subtree: true, childList: true, characterData: true, attributes: true, characterDataOldValue: true });
const tell = (what) => console.log(what, observer.takeRecords().map((it) => `${it.type} +${it.addedNodes.length} -${it.removedNodes.length} ${it.oldValue}`).join('; '));
for (const name of ['textContent', 'innerText', 'innerHTML']) {
  for (const text of ['a', 'b', 'b', '', '']) { box[name] = text; tell(`${name}=${text}`); }
}
box.append('x', 'y'); tell('append');
box.appendChild(box.firstChild); tell('move');
box.firstChild.data += '!'; tell('data');
box.classList.remove('none'); tell('no class');
box.hidden = true; box.hidden = true; tell('hidden');
box.style.color = 'red'; box.style.color = 'red'; tell('style');
box.replaceChildren(); tell('empty');
