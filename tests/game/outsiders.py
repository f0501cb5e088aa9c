"""Players, a policy and rewards as a user would write them, with public names alone."""

import torch
from tokenizers import Tokenizer, pre_tokenizers
from tokenizers.models import WordLevel
from transformers import AutoConfig, AutoModel, LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

import askwell

SEEN = []


class DogAsker:
    def ask(self, scenes, histories):
        return [None if history else "Is it a dog?" for history in histories]


class LabelAnswerer:
    def answer(self, scenes, questions, targets):
        asked = zip(scenes, questions, targets, strict=True)
        return ["Yes" if scene.objects[target].label in question else "No" for scene, question, target in asked]


class FirstAnswerer:
    def answer(self, scenes, questions, targets):
        return ["no" if target else "yes" for target in targets]


class WordyAnswerer:
    def answer(self, scenes, questions, targets):
        return ["No, I don't think so." if target else "Yes, it is." for target in targets]


class LookingAnswerer(LabelAnswerer):
    def answer(self, scenes, questions, targets):
        SEEN.extend(scene.image.size for scene in scenes)
        return super().answer(scenes, questions, targets)


class LabelGuesser:
    def believe(self, scenes, histories):
        return [
            [
                1e-3 + all((item.label in question) == (answer == "yes") for question, answer in history)
                for item in scene.objects
            ]
            for scene, history in zip(scenes, histories, strict=True)
        ]


def shipped():
    return askwell.game.load_player("game")


def spy(games):
    SEEN.append(games)
    return games.at_question_ends([[len(text) for text in texts] for texts in games.texts])


def language_model():
    torch.manual_seed(0)
    words = ["<unk>", "</s>", "?", "is", "it", "a", "dog", "cat", "nice", "here"]
    backend = Tokenizer(WordLevel({word: number for number, word in enumerate(words)}, unk_token="<unk>"))
    backend.pre_tokenizer = pre_tokenizers.Whitespace()
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(words), **sizes))
    return model, PreTrainedTokenizerFast(tokenizer_object=backend, eos_token="</s>")


def adapted_language_model():
    import peft

    model, tokenizer = language_model()
    return peft.get_peft_model(model, peft.LoraConfig(r=2, target_modules=["q_proj", "v_proj"])), tokenizer


class MenuConfig(askwell.AskwellConfig):
    model_type = "menu"


class MenuPolicy(askwell.AskwellModel):
    """Draws one of a few whole questions, whatever the scene."""

    config: MenuConfig
    state_size = 1
    MENU = ("", "Is it nice?", "Is it a dog?", "")

    def __init__(self, config):
        super().__init__(config)
        self.logits = torch.nn.Embedding(1, 3)
        self.post_init()

    def roll_out(self, scenes, histories):
        return 1 + torch.multinomial(self.logits.weight.softmax(-1).expand(len(scenes), -1), 1)

    def decode(self, questions):
        return [self.MENU[token] for (token,) in questions.tolist()]

    def score(self, rollout):
        log_probs, mask = self.logits.weight[0].log_softmax(0), rollout.token_mask
        entropy = -(log_probs.exp() * log_probs).sum()
        return askwell.TokenScores(log_probs[rollout.questions - 1] * mask, entropy, torch.ones(int(mask.sum()), 1))


def menu():
    return MenuPolicy(MenuConfig())


AutoConfig.register("menu", MenuConfig, exist_ok=True)
AutoModel.register(MenuConfig, MenuPolicy, exist_ok=True)
