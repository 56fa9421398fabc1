// Mutual exclusion, for the steps of one client and between clients.

/** Runs work while nobody else has the lock of that name. The lock must end if its holder dies. */
export type Lock = (name: string, work: () => Promise<void>) => Promise<unknown>;

/** Returns a function that runs each piece of work after the one before it. */
export function queue() {
  let last: Promise<unknown> = Promise.resolve();
  return <T>(work: () => Promise<T>): Promise<T> => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}

const queues: Record<string, ReturnType<typeof queue>> = {};

/** Covers all of a site's pages where there are Web Locks, and otherwise this process. */
export const defaultLock: Lock = (name, work) => globalThis.navigator?.locks?.request(name, work) ?? (queues[name] ??= queue())(work);

/** Waits for a lock, and returns the function that releases it. */
export const acquire = (lock: Lock, name: string) =>
  new Promise<() => void>((resolve, reject) => lock(name, () => new Promise((release) => resolve(release))).catch(reject));
