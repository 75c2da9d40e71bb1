# Adapts the bundled model to your own --pairs, with the phrasebook mixed in so that it forgets nothing.
start_from: bundled
lora_rank: 32
int8: true
minutes: 10
batch_size: 16
learning_rate: 3.0e-4
dropout: 0
scored_words: 3000

sources:
  phrasebook:
    kind: phrasebook
    size: 10000
    tasks: {describe: 0.74, parse: 0.11, fields: 0.1, refer: 0.05}
  prose:
    kind: prose
    size: 400
    tasks: {fields: 0.7, parse: 0.3}
