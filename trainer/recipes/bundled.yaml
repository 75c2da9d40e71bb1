# The bundled model, on two cores. --corpora holds corpora/ and tables/, as docs/training.md describes.
base: google/flan-t5-small
int8: true
minutes: 122
batch_size: 16
learning_rate: 5.0e-4
dropout: 0
scored_words: 3000
styled_share: 0.06
longest: 128

sources:
  phrasebook:
    kind: phrasebook
    path: tables/pool.jsonl.gz
    size: 200000
    tasks: {describe: 0.74, parse: 0.11, fields: 0.1, refer: 0.05}
  prose:
    kind: prose
    size: 20000
    tasks: {fields: 0.7, parse: 0.3}
  graphs:
    kind: graphs
    size: 5000
    tasks: {describe: 0.6, parse: 0.35, fields: 0.05}
  webnlg:
    path: corpora/webnlg/train.jsonl.gz
    dev: corpora/webnlg/dev.jsonl.gz
    size: 80000
    tasks: {describe: 0.7, parse: 0.28, fields: 0.02}
  e2e:
    path: corpora/e2e/train.jsonl.gz
    dev: corpora/e2e/dev.jsonl.gz
    size: 3000
    tasks: {describe: 0.65, parse: 0.3, fields: 0.05}
  rel2text:
    path: corpora/rel2text/train.jsonl.gz
    dev: corpora/rel2text/dev.jsonl.gz
    size: 1500
    tasks: {describe: 0.6, parse: 0.3, fields: 0.1}
  dart:
    path: corpora/dart/train.jsonl.gz
    dev: corpora/dart/dev.jsonl.gz
    where: {origin: Wiki}
    size: 200
    tasks: {fields: 1}
  tekgen:
    path: corpora/tekgen/train.jsonl.gz
    size: 200
    tasks: {fields: 1}

held_out:
  - corpora/webnlg/test.jsonl.gz
  - corpora/webnlg/test_semparse.jsonl.gz
  - corpora/e2e/test.jsonl.gz
  - corpora/rel2text/test.jsonl.gz
  - corpora/dart/test.jsonl.gz
  - corpora/tekgen/dev.jsonl.gz
  - corpora/tekgen/test.jsonl.gz
