# What the README, the manual and the cards of commit 4de148c show. Remove an entry only with an upgrade step in the changelog.
# The `vlm_` and `visual_` twins of other kinds of stage are such a break, and aren't listed.

names:
  askwell: >
    InputError Policy Rollout TokenScores AskwellConfig AskwellModel AskwellProcessor
    QuestionerModel QuestionerConfig OracleModel OracleConfig GuesserModel GuesserConfig
    DynamicDiscriminatorModel DynamicDiscriminatorConfig StaticDiscriminatorModel StaticDiscriminatorConfig
    VisionOracleModel VisionGuesserModel VisionQuestionerModel FinderModel NamerModel AdapterQuestionerModel TextJudgeModel
  askwell.data: InputError Box Game Scene SceneObject Turn
  askwell.game: Asker.ask Answerer.answer Guesser.believe GameRollout
  askwell.vision: IMAGE_TEXT_MODEL PromptedDetector

calls: # `_` stands for any value
  askwell:
    - checkpoint(_)
    - train(_, _)
    - GuessWhatPipeline.load(_)
    - VisualQuestionGenerationPipeline.load(_)
  askwell.app:
    - serve(_, _, _, _, _, _)
    - serve(game=_, natural=_, studies=_, host=_, port=_, device=_)
  askwell.data:
    - read_games(_, status=_)
    - read_coco(_)
    - read_yolo(_, split=_)
    - read_voc(_)
    - read_scenes(_)
    - read_questions(_)
    - write_games(_, _, extra=_)
    - join_scenes(_, annotations=_, photos=_)
    - load_photo(_)
    - find_photos(_)
    - Scene.from_row(_)
    - Game.from_row(_)
  askwell.game:
    - load_player(_)
    - ScriptedAnswerer()
    - VqaAnswerer(_, categories=_, cache=_, device=_, dtype=_)
  askwell.metrics:
    - load(_)
  askwell.serving:
    - EndpointHandler(_)
  askwell.vision:
    - Backbone(_)
    - Detector(_)
    - Detector(threshold=_)
    - Finder(_)
    - FeatureCache.load(_)
    - DetectionCache.load(_)
    - ObjectEmbedder.shared(id=_, revision=_)
    - TextEmbedder.shared(id=_, revision=_)
    - with_appearance(_, _, _)

commands:
  demo: --model --target
  ask: --model -n --output -o --json --about --detector --device --dtype --backend
  play: --model --hint --labels --detector --device --dtype --backend
  simulate: >
    --output -o --asker --answerer --guesser --games-per-scene --games --seed --max-questions --answer-noise --jitter
    --held-out --human-questions --temperature --confidence --exploration --no-relative --json
  hold-out: --output --count --seed
  features: --output --backbone --dtype
  detect: --output --detector --threshold --dtype
  recipes: ""
  train: --overwrite
  card: --data --limit --overwrite
  push: --private --dry-run
  app: --port --host --game-model --natural-model --study --studies-only --device
  serve: --host --game-model --natural-model --detector --device --dtype --backend --queue-size --max-body-mb --preload
  data check: --json
  evaluate game: >
    --model --scenes --games --targets --status --games-per-scene --limit --features --detections --photos --threshold
    --asker --answerer --guesser --no-every-object --error-rate --decoder --max-questions --num-candidates --confidence
    --reference-questions --seed --name --device --transcripts --output -o --json
  evaluate grounding: --model --expressions --scenes --photos --split --output --json
  evaluate oracle: --model --games --status --output --json
  evaluate guesser: --model --games --status --output --json
  evaluate questioner: --model --games --status --features --metric --meteor --keep-question-mark --output --json
  evaluate natural: >
    --data --model --predictions --annotations --detections --features --photos --decoder --seed --device --dtype
    --backend --train --compare --metric --meteor --keep-question-mark --save-predictions --output --json
  plot rounds: --output
  plot training: --output --curve
  plot game: --output --game-id --photos
  study guessing: --output --photos --games
  study rating: --output --photos --people --images
  study report: --export --json

recipes:
  game: >
    own-objects own-photos vision finder paper seeing dialogues supervised sole-reward goal goal-progressive
    goal-informativeness all-rewards claims/flat claims/belief
  natural: >
    own-photos shipped knn im2seq im2seq-vqa mixer static d1 d2 d1-d2 best best-with-knn full/im2seq
    slides/im2seq slides/im2seq-vqa slides/mixer slides/d1 slides/d2 slides/d1-d2
  natural-vlm: own-photos own-questions supervised shipped smolvlm gpu

recipe_keys: output init paths stages seed mixed_precision half report_to push_to_hub hub_model_id hub_private

stage_keys:
  hold_out: scenes file count unplayed_in
  simulate: >
    scenes file simulator.asker simulator.answerer simulator.guesser simulator.games_per_scene simulator.games
    simulator.seed simulator.max_questions simulator.answer_noise simulator.jitter simulator.held_out
    simulator.human_questions simulator.temperature simulator.confidence simulator.exploration simulator.relative
  vocabulary: questions scenes min_count max_words detector
  supervised: model config.file config.changes train valid status features unknown_rate from_oracle forget_bias
  self_play: >
    train valid rewards.weight rewards.use rewards.options features held_out max_questions policy answerer guesser
    error_rate together discriminator.games discriminator.config validate_with decoder baseline_size entropy_weight
  finder: train valid photos config max_photos max_valid_photos weakening
  look: photos features detections
  new_words: questions min_count
  concepts: config train count
  likelihood: >
    config valid criterion decoder
    train.questions train.annotations train.detections train.threshold train.features train.leave_out train.repeat
    augment.missed_objects augment.no_objects augment.false_objects augment.no_features augment.unknown_rate
    augment.imagined_noise
  static_discriminator: config train valid descriptive neighbours mismatched role
  reinforce: >
    train valid augment criterion decoder rewards.weight rewards.use rewards.options rewards.labelled rollouts
    likelihood_weight curriculum turns.warmup turns.generator turns.discriminator dynamic_config attributes
  selection: selection.samples selection.candidates selection.beams selection.fluency selection.judges
  detector: size
  retrieval: train queries file neighbours temperature samples
  visual_reading: questions descriptions
  visual_colours: ""
  visual_answers: ""
  visual_hints: ""

training_stages: supervised self_play finder likelihood static_discriminator reinforce
training_keys: >
  steps epochs batch_size accumulation validate_every validation_size keep save_every log_every optimizer.name
  optimizer.learning_rate optimizer.weight_decay optimizer.part_rates optimizer.clip optimizer.warmup optimizer.decay
