// The search for entities, a page at a time.

const PAGE_SIZE = 50;

/** `starts` has the position of each page up to the one that is shown. `turn` counts requests, so that only the latest shows. */
const search = { filter: {}, starts: [0], next: undefined, turn: 0 };

/** What looks like an id opens that entity, if it is alive. Anything else is a part of a name. */
async function startSearch() {
  const name = byId('search-name').value.trim();
  const id = /^(?:entity )?(\d+(?:v\d+)?)$/.exec(name)?.[1];
  const entity = id && await read('/entity', { id }).catch(() => null);
  search.filter = { name, with: byId('search-with').value, without: byId('search-without').value };
  if (entity) {
    search.turn++;
    showPage([0], { entities: [{ ...entity, components: Object.keys(entity.components) }] });
    openEntity(entity.id);
  } else {
    loadPage([0]);
  }
}

/** A long search answers before its page is full, and is then asked to go on. */
async function loadPage(starts) {
  const turn = ++search.turn;
  const page = { entities: [], next: starts.at(-1) };
  setText(byId('found'), 'Searching…');
  try {
    while (turn === search.turn && page.next !== undefined && page.entities.length < PAGE_SIZE) {
      const part = await read('/entities', { ...search.filter, from: page.next, limit: PAGE_SIZE - page.entities.length });
      page.entities.push(...part.entities);
      page.next = part.next;
    }
    if (turn === search.turn) showPage(starts, page);
  } catch (error) {
    if (turn === search.turn) showPage([0], { entities: [] }, error.message);
  }
}

function showPage(starts, { entities, next }, trouble) {
  Object.assign(search, { starts, next });
  fillTable('entities', entities, entity => entity.id, (entity, cells) => {
    if (!cells[0].firstChild) addEntityButton(cells[0], entity.id, shortId(entity.id));
    return [undefined, entity.name, entity.components.join(', ')];
  });
  byId('entities').parentElement.scrollTop = 0;
  const before = (starts.length - 1) * PAGE_SIZE;
  const range = `${count(before + 1)} to ${count(before + entities.length)}${next === undefined ? ', which is the last' : ''}`;
  setText(byId('found'), trouble ?? (entities.length ? range : before ? 'There are no more.' : 'No entity matches.'));
  byId('found').classList.toggle('bad', trouble !== undefined);
  setUseless(byId('previous'), starts.length === 1);
  setUseless(byId('next'), next === undefined);
}

function offerComponentNames(components) {
  fillChildren(byId('component-names'), 'option', components, use => use.name, (use, option) => setText(option, use.name));
}

byId('search').onsubmit = event => {
  event.preventDefault();
  startSearch();
};
onUse(byId('previous'), () => loadPage(search.starts.slice(0, -1)));
onUse(byId('next'), () => loadPage([...search.starts, search.next]));
