// first-steps: Chain's first steps
// How a word's earliest senses arose.
// ★ marks a root. An arrow runs from a sense to the one that it extends, and ? marks a doubtful one.
WITH $word AS word, 7 AS steps, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition AND s.first IS NOT NULL
OPTIONAL MATCH (s)-[e:EXTENDS]->(parent:Sense)
WITH steps, s, e, parent ORDER BY e IS NULL, s.first, s.row
WITH steps, collect([s, e, parent]) AS links
UNWIND links[..steps] AS link
RETURN link[0] AS s, link[1] AS e, link[2] AS parent;

// chain: Chain
// How all of a word's dated senses arose.
// ★ marks a root. An arrow runs from a sense to the one that it extends, and ? marks a doubtful one.
WITH $word AS word, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition AND s.first IS NOT NULL
OPTIONAL MATCH (s)-[e:EXTENDS]->(parent:Sense)
RETURN s, e, parent ORDER BY s.first, s.row;

// steps: Chain, step by step
// Each sense and the one that it extends, oldest first.
WITH $word AS word, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition AND s.first IS NOT NULL
OPTIONAL MATCH (s)-[e:EXTENDS]->(parent:Sense)
RETURN s.date AS date, s.name AS sense, parent.name AS parent, e.probability AS probability,
  CASE WHEN e IS NULL THEN false ELSE e.doubtful END AS doubtful,
  e.note AS note, e.distance AS distance, s.code AS code, d.name AS dataset
ORDER BY s.first, s.row;

// early: Chain up to a year
// The chain as it stood in a year.
WITH $word AS word, $year AS year, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition AND s.first <= year
OPTIONAL MATCH (s)-[e:EXTENDS]->(parent:Sense)
RETURN s, e, parent ORDER BY s.first, s.row;

// alive: Senses alive in a year
// The senses alive in a year.
// A vague date counts from the earliest year that it allows. An obsolete sense with no end lives until 2000.
WITH $word AS word, $year AS year, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense)
WHERE s.edition = d.edition AND s.first <= year <= coalesce(s.last, CASE WHEN s.obsolete THEN 1999 END, year)
RETURN s.date AS date, s.name AS sense, s.code AS code, d.name AS dataset ORDER BY s.first, s.row;

// growth: Senses by century
// New senses by century.
// A vague date counts from the earliest year that it allows.
WITH $word AS word, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition AND s.first IS NOT NULL
WITH d, s ORDER BY s.first, s.row
WITH d, s, CASE
  WHEN s.first = 1000 AND s.date CONTAINS "OE" THEN "OE"
  WHEN s.first < 0 THEN ((99 - s.first) / 100 * 100) + "–" + ((99 - s.first) / 100 * 100 - 99) + " BC"
  ELSE (s.first / 100 * 100) + "s"
END AS century
WITH d, century, min(s.first) AS first, collect(s.name) AS senses
RETURN century, size(senses) AS new, senses, d.name AS dataset ORDER BY first;

// leaps: Chain's longest steps
// The longest steps of the chain.
WITH $word AS word, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense)-[e:EXTENDS]->(parent:Sense)
WHERE s.edition = d.edition AND e.distance IS NOT NULL
RETURN e.distance AS distance, s.date AS date, s.name AS sense, parent.name AS parent, e.doubtful AS doubtful,
  d.name AS dataset
ORDER BY distance DESC, s.first, s.row LIMIT 10;

// taxonomy: Taxonomy
// A word's senses in the taxonomy.
// Browser draws 300 nodes at most, so this takes the 30 oldest senses.
WITH $word AS word, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition
WITH s ORDER BY s.first, s.row LIMIT 30
MATCH path = (s)-[:MEANS]->(:Concept)-[:UNDER*0..]->(top:Concept) WHERE NOT (top)-[:UNDER]->()
RETURN path;

// synonyms: Synonyms
// Words that share a concept with a word.
WITH $word AS word, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (w:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = d.edition
MATCH (s)-[:MEANS]->(c:Concept)<-[:MEANS]-(t:Sense) WHERE t.word <> word
RETURN DISTINCT c.name AS concept, c.code AS code, t.word AS synonym, t.date AS date, d.name AS dataset
ORDER BY code, synonym;

// words: Words of a concept
// The words in or under a concept.
// A code with no part of speech takes them all.
WITH $code AS code, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (c:Concept) WHERE c.code STARTS WITH code AND c.edition = d.edition AND code IN [c.code, split(c.code, " ")[0]]
MATCH (c)<-[:UNDER*0..]-(:Concept)<-[:MEANS]-(s:Sense)
RETURN s.word AS word, s.date AS date, s.name AS sense, s.code AS code, d.name AS dataset
ORDER BY s.first, word;

// wu-palmer: Wu-Palmer similarity
// Two words' closest senses, by Wu and Palmer's measure.
// With p leading tiers in common, distance is 1 - 2p / (l1 + l2), and similarity is exp(-distance).
WITH $word AS word, $other AS other, $dataset AS dataset
MATCH (d:Dataset {kind: "senses"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:HAS_SENSE]->(s:Sense)-[:MEANS]->(a:Concept) WHERE s.edition = d.edition
MATCH (:Word {name: other})-[:HAS_SENSE]->(t:Sense)-[:MEANS]->(b:Concept) WHERE t.edition = d.edition
WITH d, s, t, size(a.tiers) + size(b.tiers) AS depths,
  size([n IN range(1, size(a.tiers)) WHERE n <= size(b.tiers) AND a.tiers[..n] = b.tiers[..n]]) AS p
RETURN exp(2.0 * p / depths - 1) AS similarity, s.name AS sense_1, t.name AS sense_2, d.name AS dataset
ORDER BY similarity DESC, s.row, t.row LIMIT 10;

// neighbours: Neighbours
// A word's neighbours in a decade.
// To draw these edges alone, untick "Connect result nodes" in Browser's settings.
WITH $word AS word, $end AS decade, 10 AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition AND u.decade = decade
MATCH (u)-[s:SIMILAR]->(v:Usage) WHERE s.rank <= k
RETURN u, s, v ORDER BY s.rank;

// decades: Neighbours by decade
// A word's neighbours, decade by decade.
WITH $word AS word, 10 AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition
RETURN u.decade AS decade,
  COLLECT { MATCH (u)-[s:SIMILAR]->(v:Usage) WHERE s.rank <= k RETURN v.name ORDER BY s.rank } AS neighbours,
  d.name AS dataset
ORDER BY decade;

// then-and-now: Neighbours then and now
// A word's neighbours in two decades.
// Each circle has its decade or, for a longer period, its first year.
WITH $word AS word, $start AS start, $end AS finish, 6 AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH used = (:Word {name: word})-[:USED_AS]->(u:Usage)
WHERE u.edition = d.edition AND u.decade IN [start, finish]
MATCH near = (u)-[s:SIMILAR]->(:Usage) WHERE s.rank <= k
RETURN used, near;

// whose: Whose neighbour?
// The words that have a word among their neighbours.
WITH $word AS word, $end AS decade, 10 AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition AND u.decade = decade
MATCH (v:Usage)-[s:SIMILAR]->(u) WHERE s.rank <= k
RETURN v.name AS word, s.rank AS rank, s.cosine AS cosine, d.name AS dataset ORDER BY rank, cosine DESC;

// gained-lost: Gained and lost
// Neighbours gained and lost between two decades.
// `nearest` lists the `number` of each of a usage's 100 neighbours, however many edges are stored.
WITH $word AS word, $start AS start, $end AS finish, $k AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (w:Word {name: word})-[:USED_AS]->(a:Usage) WHERE a.edition = d.edition AND a.decade = start
MATCH (w)-[:USED_AS]->(b:Usage) WHERE b.edition = d.edition AND b.decade = finish
UNWIND [["gained", b, a], ["lost", a, b]] AS side
WITH d, side[0] AS change, side[1].decade AS decade, side[1].nearest[..k] AS own, side[2].nearest[..k] AS rest
MATCH (v:Usage {edition: d.edition, decade: decade})
WHERE v.place >= 0 AND v.number IN own AND NOT v.number IN rest
WITH d, change, v ORDER BY [n IN range(0, size(own) - 1) WHERE own[n] = v.number][0]
RETURN change, collect(v.name) AS neighbours, d.name AS dataset ORDER BY change;

// rate: Rate of change
// A word's rate of change, decade by decade.
// The rate is the Jaccard distance between two decades' neighbours.
WITH $word AS word, $k AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition
WITH d, k, u ORDER BY u.decade
WITH d, collect(u.decade) AS decades, collect(u.nearest[..k]) AS lists
UNWIND range(1, size(decades) - 1) AS i
WITH d, decades, i, [a IN [lists[i - 1], lists[0]] |
  1 - toFloat(size([n IN a WHERE n IN lists[i]])) / (size(lists[i]) + size([n IN a WHERE NOT n IN lists[i]]))
] AS rates
RETURN decades[i - 1] AS from, decades[i] AS to, rates[0] AS rate, rates[1] AS cumulative, d.name AS dataset;

// most-changed: Most changed words
// The words that changed most beyond noise, from one decade to a later one. Significant ones come first.
// A corpus stores each word's distance and noise. Otherwise the distance is the rate, and the noise is the word's
// median rate from one decade to the next, or its peers' if that is higher.
WITH $start AS start, $end AS finish, $k AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
WITH *, size([decade IN d.decades WHERE decade < start]) AS i
MATCH (a:Usage {edition: d.edition, decade: start}) WHERE a.place >= 0
MATCH (a)<-[:USED_AS]-(:Word)-[:USED_AS]->(b:Usage) WHERE b.edition = d.edition AND b.decade = finish
WITH d, i, a, b, a.nearest[..k] AS before, b.nearest[..k] AS after, [s IN b.steps[i..] WHERE s >= 0] AS steps
WITH *, size([n IN before WHERE n IN after]) AS shared, d.sizes[i] AS words
WITH *, 1 - toFloat(shared) / (size(before) + size(after) - shared) AS rate,
  COLLECT { UNWIND steps AS step WITH step WHERE size(steps) >= 3 RETURN percentileCont(step, 0.5) }[0] AS own
// Peers are a word's hundred by frequency or, with no frequencies, an even sample of the lexicon.
WITH *, "Usage.frequency" IN d.properties AS ranked, a.place / 100 * 100 AS hundred
WITH *, CASE WHEN ranked THEN [n IN [hundred] WHERE n < words - 100] + [n IN [words - 100] WHERE n <= a.place]
  ELSE [0] END AS groups, ranked OR words < 100 OR a.place % (words / 100) = 0 AS is_peer
UNWIND groups AS group
WITH d, i, group, percentileCont(CASE WHEN is_peer THEN coalesce(own, rate) END, 0.5) AS peers,
  collect(CASE WHEN group = groups[0] THEN {usage: b, rate: rate, own: own} END) AS members
UNWIND members AS m
RETURN m.usage.name AS word,
  coalesce(m.usage.distance[i] - m.usage.shuffled[i], m.rate - CASE WHEN m.own > peers THEN m.own ELSE peers END) AS score,
  nullIf(m.usage.q[i], -1.0) AS q, m.rate AS rate, d.name AS dataset
ORDER BY coalesce(q < 0.05, false) DESC, score DESC, word LIMIT 25;

// cosine: Cosine over time
// Two words' cosine, decade by decade.
// vector.similarity.cosine gives (1 + cos) / 2.
WITH $word AS word, $other AS other, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:USED_AS]->(a:Usage) WHERE a.edition = d.edition
MATCH (:Word {name: other})-[:USED_AS]->(b:Usage) WHERE b.edition = d.edition AND b.decade = a.decade
RETURN a.decade AS decade, 2 * vector.similarity.cosine(a.vector, b.vector) - 1 AS cosine, d.name AS dataset
ORDER BY decade;

// path: Path between words
// A shortest path between two words in a decade.
// Each step goes to one of the k nearest, or comes from one.
WITH $word AS word, $other AS other, $end AS decade, 5 AS k, $dataset AS dataset
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = dataset, d.default)
MATCH (:Word {name: word})-[:USED_AS]->(a:Usage) WHERE a.edition = d.edition AND a.decade = decade
MATCH (:Word {name: other})-[:USED_AS]->(b:Usage) WHERE b.edition = d.edition AND b.decade = decade AND b <> a
MATCH path = shortestPath((a)-[:SIMILAR*..12]-(b)) WHERE all(s IN relationships(path) WHERE s.rank <= k)
RETURN path;

// senses-and-usages: Senses and usages
// Living senses beside neighbours, decade by decade.
WITH $word AS word, $senses AS senses, $vectors AS vectors
MATCH (t:Dataset {kind: "senses"}) WHERE coalesce(t.name = senses, t.default)
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = vectors, d.default)
MATCH (w:Word {name: word})-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition
WITH t, d, u, COLLECT { MATCH (w)-[:HAS_SENSE]->(s:Sense) WHERE s.edition = t.edition RETURN s ORDER BY s.first, s.row } AS own,
  size([decade IN d.decades WHERE decade < u.decade]) AS i
WHERE any(s IN own WHERE s.first IS NOT NULL)
WITH *, coalesce(d.last_years[i], CASE WHEN d.decades[i + 1] < u.decade + 10 THEN d.decades[i + 1] - 1 END, u.decade + 9)
  AS until
RETURN u.decade AS decade, until,
  size([s IN own WHERE s.first <= u.decade <= coalesce(s.last, CASE WHEN s.obsolete THEN 1999 END, u.decade)]) AS alive,
  [s IN own WHERE u.decade <= s.first <= until | s.name] AS new,
  COLLECT { MATCH (u)-[e:SIMILAR]->(v:Usage) WHERE e.rank <= 5 RETURN v.name ORDER BY e.rank } AS neighbours,
  t.name + " + " + d.name AS dataset
ORDER BY decade;

// shared-concepts: Synonymous neighbours
// Neighbours that share a concept with a word.
WITH $word AS word, $senses AS senses, $vectors AS vectors
MATCH (t:Dataset {kind: "senses"}) WHERE coalesce(t.name = senses, t.default)
MATCH (d:Dataset {kind: "vectors"}) WHERE coalesce(d.name = vectors, d.default)
MATCH (w:Word {name: word})-[:HAS_SENSE]->(s:Sense) WHERE s.edition = t.edition
MATCH (s)-[:MEANS]->(c:Concept)<-[:MEANS]-(o:Sense) WHERE o.word <> word
WITH t, d, w, o.word AS neighbour, collect(DISTINCT c.name) AS concepts
MATCH (w)-[:USED_AS]->(u:Usage) WHERE u.edition = d.edition
MATCH (u)-[:SIMILAR]->(:Usage {name: neighbour, decade: u.decade})
WITH t, d, neighbour, concepts, u ORDER BY u.decade
RETURN neighbour, concepts, collect(u.decade) AS decades, t.name + " + " + d.name AS dataset
ORDER BY size(decades) DESC, neighbour;

// datasets: Datasets
// What the graph holds.
MATCH (d:Dataset)
RETURN d.name AS dataset, d.kind AS kind, d.default AS default, d.illustrative AS illustrative, d.words AS words,
  d.decades AS decades
ORDER BY dataset;
