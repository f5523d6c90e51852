// The builder writes `author.js` for each project. It imports the author's own script, if there is one.

export {};
