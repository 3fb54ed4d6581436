-- A record is its body. The other columns repeat what is searched for.
CREATE TABLE records (
	id        TEXT PRIMARY KEY,
	time      BIGINT NOT NULL, -- microseconds since 1970
	project   TEXT NOT NULL,
	source    TEXT NOT NULL,
	session   TEXT NOT NULL,
	task      TEXT NOT NULL,
	commit_id TEXT NOT NULL,
	verdict   TEXT NOT NULL, -- the verifier's own, which an owner's decision leaves at MAYBE
	action    TEXT NOT NULL,
	outcome   TEXT NOT NULL,
	body      TEXT NOT NULL -- JSON
);
CREATE INDEX records_by_time ON records (time, id, project, verdict, outcome);
CREATE INDEX records_by_session ON records (session, time);
CREATE INDEX records_waiting ON records (time) WHERE action = 'waiting';
CREATE INDEX records_of_gate ON records (commit_id, project) WHERE source = 'gate';

-- Sums over the records, kept in the same transactions, so that a report reads next to none of them.
CREATE TABLE tallies (
	split        TEXT NOT NULL,
	span         BIGINT NOT NULL, -- the period's length, or 0 for a task's whole life
	start        BIGINT NOT NULL, -- its beginning, or 0
	name         TEXT NOT NULL,
	project      TEXT NOT NULL,
	latest       BIGINT NOT NULL, -- the time of its newest record
	latest_yes   BIGINT NOT NULL, -- and of its newest YES, or 0
	outputs      BIGINT NOT NULL,
	passed       BIGINT NOT NULL,
	passed_alone BIGINT NOT NULL,
	failed       BIGINT NOT NULL,
	pending      BIGINT NOT NULL,
	disagreed    BIGINT NOT NULL,
	escalated    BIGINT NOT NULL,
	failed_open  BIGINT NOT NULL,
	retries      BIGINT NOT NULL,
	give_ups     BIGINT NOT NULL,
	decisions    BIGINT NOT NULL,
	valid        BIGINT NOT NULL,
	invalid      BIGINT NOT NULL,
	true_yes     BIGINT NOT NULL,
	false_yes    BIGINT NOT NULL,
	true_no      BIGINT NOT NULL,
	false_no     BIGINT NOT NULL,
	tokens       BIGINT NOT NULL,
	microseconds BIGINT NOT NULL,
	PRIMARY KEY (split, span, start, name, project)
) /*sqlite WITHOUT ROWID sqlite*/;
