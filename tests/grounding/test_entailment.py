import pytest

from wonjang.checking.entailment import EntailmentJudge
from wonjang.errors import SetupError

transformers = pytest.importorskip("transformers", reason="needs the entailment extra")

PASSAGE = "임대인은 보증금을 반환하여야 한다."


def saved_model(folder, **leaning):
    """A tiny model whose answer is fixed by its bias."""
    words = {word: index for index, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"])}
    sizes = {"hidden_size": 4, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    config = transformers.BertConfig(vocab_size=len(words), id2label=dict(enumerate(leaning)), **sizes)
    model = transformers.BertForSequenceClassification(config)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data = model.classifier.bias.data.new_tensor(list(leaning.values()))
    model.save_pretrained(folder)
    transformers.BertTokenizer(vocab=words).save_pretrained(folder)
    return str(folder)


def test_the_opinion_follows_the_models_labels_in_whatever_order(tmp_path):
    agrees = EntailmentJudge(saved_model(tmp_path / "yes", contradiction=0.0, neutral=0.0, entailment=6.0))
    objects = EntailmentJudge(saved_model(tmp_path / "no", ENTAILMENT=0.0, NEUTRAL=0.0, CONTRADICTION=6.0))
    assert objects.weigh(PASSAGE, [PASSAGE]).support < 0.5 < agrees.weigh(PASSAGE, [PASSAGE]).support
    assert agrees.weigh(PASSAGE, [PASSAGE * 200]).support == 0.5


def test_a_model_of_another_kind_or_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(SetupError, match="함의 모델이 아닙니다"):
        EntailmentJudge(saved_model(tmp_path / "mood", positive=1.0, negative=0.0))
    with pytest.raises(SetupError, match="불러오지 못했습니다"):
        EntailmentJudge(str(tmp_path))
