CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE articles (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    date TEXT, -- ISO 8601, or NULL if unknown
    title TEXT NOT NULL,
    source TEXT NOT NULL,
    sentences INTEGER NOT NULL, -- all of them, with a claim or without
    extractor TEXT NOT NULL
);

-- Only those with a claim.
CREATE TABLE sentences (id INTEGER PRIMARY KEY, article INTEGER NOT NULL REFERENCES articles, text TEXT NOT NULL);

-- The ids of subjects and of states count from 0, with no gaps. A vector is little-endian float16.
CREATE TABLE subjects (
    id INTEGER PRIMARY KEY,
    core TEXT NOT NULL,
    terms TEXT NOT NULL,
    keywords TEXT NOT NULL, -- JSON
    vector BLOB NOT NULL
);

CREATE TABLE states (
    id INTEGER PRIMARY KEY,
    subject INTEGER NOT NULL REFERENCES subjects,
    change TEXT NOT NULL, -- none, rise, fall or lack
    name TEXT NOT NULL,
    wording TEXT NOT NULL,
    mentions INTEGER NOT NULL,
    topic TEXT NOT NULL,
    variable TEXT NOT NULL,
    label TEXT NOT NULL -- for answers: the topic if that fits well, or else the state's own name
);

CREATE TABLE claims (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences,
    relation TEXT NOT NULL, -- causes, prevents or motivates
    negated INTEGER NOT NULL,
    possible INTEGER NOT NULL,
    confidence REAL NOT NULL
);

-- The two ends of each claim.
CREATE TABLE spans (
    claim INTEGER NOT NULL REFERENCES claims,
    is_effect INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    state INTEGER NOT NULL REFERENCES states,
    terms TEXT NOT NULL, -- these two have the names, for search
    vector BLOB NOT NULL,
    PRIMARY KEY (claim, is_effect)
);

CREATE VIEW links AS
SELECT a.state AS cause, relation, b.state AS effect, sentence
FROM claims
JOIN spans AS a ON a.claim = claims.id AND a.is_effect = 0
JOIN spans AS b ON b.claim = claims.id AND b.is_effect = 1
WHERE NOT negated;

CREATE VIEW edges AS
SELECT a.topic AS cause, relation, b.topic AS effect, count(DISTINCT sentence) AS weight
FROM links
JOIN states AS a ON a.id = links.cause
JOIN states AS b ON b.id = links.effect
WHERE a.topic != b.topic
GROUP BY a.topic, relation, b.topic;
