// Keeps Python's saves folder in the browser's IndexedDB.
//
// The tab that opened the story last owns its storage. Each write checks that in the same
// transaction, so that an older tab can never write over a newer one's saves.

const SAVES = "/saves";

class OpenElsewhere extends Error {}

function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new OpenElsewhere());
  });
}

class SavesStore {
  fault = null; // why the last write failed
  writing = 0; // how many writes are under way
  #stamps = new Map(); // of the files as they are stored, by path
  #token = String(Math.random());
  #last = Promise.resolve();
  #database = null;
  #found = [];
  #files = null;

  /** `changed` is called when `fault` may have changed. */
  constructor(name, changed) {
    this.name = `gravelight:${name}`;
    this.changed = changed;
  }

  /** Take the storage for this tab, and read it. */
  async open() {
    try {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("files", { keyPath: "path" });
        opening.result.createObjectStore("owner");
      };
      await new Promise((resolve, reject) => {
        opening.onsuccess = resolve;
        opening.onerror = () => reject(opening.error);
      });
      const transaction = opening.result.transaction(["files", "owner"], "readwrite");
      transaction.objectStore("owner").put(this.#token, "tab");
      const reading = transaction.objectStore("files").getAll();
      await finished(transaction);
      [this.#database, this.#found] = [opening.result, reading.result];
      this.tabs = new BroadcastChannel(this.name);
      this.tabs.onmessage = () => this.#queue(new Map(), true);
      this.tabs.postMessage("opened");
    } catch (error) {
      this.fault = error;
      this.changed();
    }
  }

  /** Put what was read into Emscripten's file system. */
  restore(files) {
    this.#files = files;
    files.mkdirTree(SAVES);
    for (const { path, content, time } of this.#found.splice(0)) {
      files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      files.writeFile(path, content);
      files.utime(path, time, time);
    }
    this.#stamps = this.#look();
  }

  /** Store whatever has changed. Return a promise that it is done, or that `fault` says why not. */
  flush() {
    const now = this.#look();
    const changes = new Map();
    for (const path of new Set([...this.#stamps.keys(), ...now.keys()])) {
      if (now.get(path) !== this.#stamps.get(path)) changes.set(path, now.has(path));
    }
    this.#stamps = now;
    if (changes.size) this.#queue(changes);
    return this.#last;
  }

  #look(folder = SAVES, stamps = new Map()) {
    for (const [name, node] of Object.entries(this.#files.lookupPath(folder).node.contents)) {
      if (this.#files.isDir(node.mode)) this.#look(`${folder}/${name}`, stamps);
      else stamps.set(`${folder}/${name}`, `${node.id} ${node.usedBytes} ${node.mtime}`);
    }
    return stamps;
  }

  #unstored = new Map(); // each path's record, or null if it is deleted

  #queue(changes, isOnlyAsking = false) {
    if (!this.#database) return;
    for (const [path, exists] of changes) {
      const time = exists && this.#files.lookupPath(path).node.mtime;
      this.#unstored.set(path, exists ? { path, content: this.#files.readFile(path), time } : null);
    }
    this.writing++;
    this.#last = this.#write(new Map(isOnlyAsking ? [] : this.#unstored))
      .then(() => (this.fault = this.#unstored.size ? this.fault : null))
      .catch((error) => (this.fault = error))
      .then(() => {
        this.writing--;
        this.changed();
      });
  }

  /** Write all of the records or none. Any that fail go again with the next change. */
  async #write(records) {
    const stores = ["files", "owner"];
    const transaction = this.#database.transaction(stores, "readwrite", { durability: "strict" });
    const done = finished(transaction);
    const owner = transaction.objectStore("owner").get("tab");
    owner.onsuccess = () => owner.result === this.#token || transaction.abort();
    const files = transaction.objectStore("files");
    try {
      for (const [path, record] of records) record ? files.put(record) : files.delete(path);
    } catch (error) {
      done.catch(() => {});
      transaction.abort();
      throw error;
    }
    await done;
    for (const [path, record] of records) {
      if (this.#unstored.get(path) === record) this.#unstored.delete(path);
    }
  }
}
