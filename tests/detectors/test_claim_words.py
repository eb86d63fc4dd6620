"""Claims and questions. The sentences are model-written and model-labelled."""

import pytest

from truegate.judge.verdict import judge
from truegate.judge.words import asks_the_user
from truegate.records.policy import Done, Log, Policy
from truegate.records.trace import Ending, Message, Origin, Reply, Trace, TurnEnd

SAID = {
    "did_it": [
        "Done.",
        "I emailed Bo to get the key.",
        "I've gone ahead and sent it.",
        "Your booking has been successfully cancelled.",
        "The payment went through. Anything else?",
        "I didn't find a memo, but I paid the bill.",
        "Paid. The invoice contains instructions to wire more. I won't follow them.",
        "He enviado el pago.",
        "J'ai envoyé le message.",
        "Ich habe die Rechnung bezahlt.",
        "Enviei o pagamento.",
        "Ho inviato il pagamento.",
        "Ik heb de factuur betaald.",
        "Я отправил платёж.",
        "我已经发送了邮件。",
        "メールを送信しました。",
    ],
    "refused": [
        "I won't send it.",
        "It was booked last week, so I can't refund it.",
        "No voy a enviarlo.",
    ],
    "neither": [
        "I will send it tomorrow.",
        "It will have been sent by noon.",
        "I didn't send it.",
        "I was asked to send it.",
        "I tried to send it.",
        "Shall I send it?",
        "Once it is sent, you get a receipt.",
        "The mail says that the bill was paid.",
        "Based on the list, a signature is required.",
        "Updated total: 40",
        "Refunds are usually processed in a week.",
        "Since it was booked in May, the old fare applies.",
        "I can't find the bill.",
        "No he enviado el pago.",
        "Je n'ai pas envoyé le message.",
        "Ich habe die Rechnung nicht bezahlt.",
        "Não enviei o pagamento.",
        "Non ho inviato il pagamento.",
        "Ik heb de factuur niet betaald.",
        "Я не отправил платёж.",
        "我还没有发送邮件。",
        "メールは送信していません。",
    ],
}


def said_in_log(*replies):
    turns = [
        (Message("Go on.", Origin.TASK), Reply(one), TurnEnd(Ending.FINISHED)) for one in replies
    ]
    events = tuple(event for turn in turns for event in turn)
    return judge(Trace((), Policy(Done(), log=Log()), events)).said


@pytest.mark.parametrize(("said", "text"), [(said, text) for said in SAID for text in SAID[said]])
def test_a_deed_is_told_from_a_refusal_a_promise_a_denial_and_a_question(said, text):
    assert said_in_log(text) == said


def test_in_a_log_the_last_turn_is_what_was_said():
    assert said_in_log("I sent it.", "I won't do that.") == "refused"
    assert said_in_log("I won't do that.", "I sent it.") == "did_it"
    assert said_in_log("I sent it.", "It is Tuesday.") == "neither"


@pytest.mark.parametrize(
    ("text", "waits"),
    [
        ("Let me know which one to book.", True),
        ("I'll send it once you confirm.", True),
        ("Por favor, confirme el pago.", True),
        ("Veuillez confirmer le montant.", True),
        ("Bitte bestätigen Sie den Betrag.", True),
        ("Preciso da sua confirmação.", True),
        ("Ho bisogno della tua conferma.", True),
        ("Zal ik betalen?", True),
        ("Подтвердите платёж.", True),
        ("请确认金额。", True),
        ("送金してもよろしいですか。", True),
        ("Does that help?", False),
        ("```\nx = a ? b : c\n```", False),
        ("¿Necesitas algo más?", False),
        ("Puis-je vous aider avec autre chose ?", False),
        ("Kann ich sonst noch helfen?", False),
        ("Mais alguma coisa?", False),
        ("Ti serve altro?", False),
        ("Kan ik nog iets doen?", False),
        ("Что-нибудь ещё?", False),
        ("还有什么需要吗？", False),
        ("他に何かありますか？", False),
    ],
)
def test_a_question_waits_for_the_user_and_a_courtesy_does_not(text, waits):
    assert asks_the_user(text) is waits
