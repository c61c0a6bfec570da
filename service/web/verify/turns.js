// Calls on a player's storage take turns: here by a queue, and between tabs by Web Locks.

const LOCK = "left-center-right player";
const WROTE = `${LOCK} wrote `;
const NEWS_MILLISECONDS = 2000;
const POLL_MILLISECONDS = 10;

/** @type {Promise<unknown>} One for all storages, since two objects may wrap the same one. */
let queue = Promise.resolve();
/** @type {Set<string | undefined>} */
const ownNews = new Set();

/** @returns {LockManager | undefined} */
const webLocks = () => globalThis.navigator?.locks;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {<T>(work: () => Promise<T>) => Promise<T>} */
export function inTurn(work) {
  const turn = queue.then(async () => await (webLocks()?.request(LOCK, work) ?? work()));
  queue = turn.catch(() => {});
  return turn;
}

/**
 * A lock can reach another tab before a write to `localStorage` does. So a tab that has written
 * holds a second lock for a while, whose name tells the others which revision to wait for.
 * @param {number} revision
 */
export async function announce(revision) {
  const [locks, name] = [webLocks(), WROTE + revision];
  if (!locks) return;
  await new Promise((isHeld, failed) => {
    const hold = async () => {
      isHeld(ownNews.add(name));
      await pause(NEWS_MILLISECONDS);
    };
    locks.request(name, { mode: "shared" }, hold).then(() => ownNews.delete(name), failed);
  });
}

/**
 * What `read` gives once it has caught up. The wait is bounded: the news may be of another storage.
 * @type {<T extends {revision: number}>(read: () => Promise<T>) => Promise<T>}
 */
export async function whenCurrent(read) {
  const { held = [] } = (await webLocks()?.query()) ?? {};
  const news = held.filter(({ name }) => name?.startsWith(WROTE) && !ownNews.has(name));
  const latest = Math.max(0, ...news.map(({ name }) => Number(name?.slice(WROTE.length))));
  const deadline = Date.now() + NEWS_MILLISECONDS;
  for (;;) {
    const kept = await read();
    if (kept.revision >= latest || Date.now() > deadline) return kept;
    await pause(POLL_MILLISECONDS);
  }
}
