// A bundler moves this code into a file of another name, and leaves the page behind.
const [, folder] = import.meta.url?.match(/^(https?:.*\/)page-address\.js(?:\?.*)?$/) ?? [];

/** @type {string | undefined} The address of the page beside this file, if it is served as it is. */
export const PAGE = folder;
