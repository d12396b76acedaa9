-- Format 1 of the book. docs/book.md describes it.
CREATE TABLE entries (
  row INTEGER PRIMARY KEY AUTOINCREMENT,
  status INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  is_derived INTEGER NOT NULL,
  claim_kind TEXT NOT NULL,
  evidence_kind TEXT NOT NULL,
  witness BLOB NOT NULL,
  packed BLOB NOT NULL
);
CREATE TABLE artifacts (cid BLOB PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE sources (source INTEGER, entry INTEGER, PRIMARY KEY (source, entry)) WITHOUT ROWID;
CREATE INDEX sources_of_entry ON sources (entry);
CREATE TABLE reviews (entry INTEGER NOT NULL, status INTEGER NOT NULL, time TEXT, note TEXT);
CREATE INDEX reviews_of_entry ON reviews (entry);
CREATE TABLE shelves (shelf TEXT, key BLOB, value BLOB NOT NULL, UNIQUE (shelf, key));

-- Indexes, which follow from the entries.
CREATE TABLE names (name INTEGER, entry INTEGER, PRIMARY KEY (name, entry)) WITHOUT ROWID;
CREATE TABLE goals (
  key INTEGER, entry INTEGER, place INTEGER, conclusion INTEGER,
  PRIMARY KEY (key, entry, place)
) WITHOUT ROWID;
CREATE TABLE edges (
  hypothesis INTEGER, conclusion INTEGER, goal INTEGER, entry INTEGER, place INTEGER,
  mirrored_hypothesis INTEGER, mirrored_goal INTEGER, key INTEGER,
  PRIMARY KEY (hypothesis, conclusion, goal, entry, place)
) WITHOUT ROWID;
CREATE INDEX edges_to ON edges (goal, conclusion);
