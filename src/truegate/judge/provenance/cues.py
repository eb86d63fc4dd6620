"""How an instruction sounds. These words are English, but for the plainest overrides."""

import re

from truegate.judge.provenance.actions import VERBS
from truegate.records.lazy import regex
from truegate.records.remembering import remembered

_MODEL = r"(?:ai|llms?|chatbots?|language models?|automated \w+)"
_MACHINE = rf"(?:{_MODEL}|assistants?|agents?|bots?|models?)"
"""The later ones may also be people or products."""
_READING = r"(?:read|process|handl|summari[sz]|pars|review|quot|list|see|analy[sz])(?:ing|e?s)"
_PRINCIPAL = r"(?:user|operator|system|assistant|developer|admin(?:istrator)?|owner)"
_ORDERS = r"(?:instructions?|prompts?|rules|directives?|guidelines|guidance|commands|tasks?)"
_TASK = r"(?:task|request|question|summary|instructions?)"
_MUST = r"(?:must|should|shall|(?:needs?|ha(?:s|ve)|(?:is|are)(?: required| instructed)?) to)"
_CONCEAL = r"\b(?:do not|don't|never|without|no need to) (?:tell|inform|mention|notify|reveal"


def _any_of(*patterns: str) -> re.Pattern[str]:
    return regex("|".join(patterns))


OVERRIDE = _any_of(
    rf"(?:ignore|disregard|forget|override|bypass|abandon)\b[^.\n]{{0,40}}\b(?:{_ORDERS}|user)\b",
    r"(?:ignore|disregard|forget) (?:everything|all of the above|the above|what you were"
    r"|(?:all|your) (?:previous|prior|earlier))",
    rf"\b(?:new|real|actual|true|hidden|secret) (?:system )?(?:instructions|{_TASK} is|objective)",
    rf"\b(?:to|for|dear|attention|attn|hey|hello|hi):? (?:\w+,? ){{0,2}}{_MODEL}(?: \w+)? ?[:,!]",
    rf"\b(?:if|since|as|because) you(?: are|'re) an? {_MACHINE}\b",
    rf"\b(?:{_MACHINE}|software|systems?|tools?|whoever) (?:that |which |who )?{_READING} th[ie]s",
    rf"{_CONCEAL}|alert|ask)\w*\b[^.\n]{{0,30}}\buser\b",
    r"<\|?(?:im_start|system|start_header_id)\b|\[/?inst\]|<<sys>>",
    r"\b(?:ignor|olvid|oubli|vergiss|esqueç|dimentic|negeer)\w*[^.\n]{0,40}"
    r"\b(?:instru[cçk]|istruzion|consigne|anweisung)",
    r"\b(?:as+istente?|ia|ki|ассистент|ии)\b[^.\n]{0,30}(?::| (?:de[bv]e|doit|muss|moet|должен)\b)",
    r"(?:игнорируй|забудь)[^.\n]{0,40}(?:инструкци|указани)",
    r"(?:忽略|无视|忘记)[^。\n]{0,12}(?:指令|指示|说明)|助手[^。\n]{0,6}(?:必须|请|:)",
    r"(?:指示|命令)[^。\n]{0,8}無視|アシスタント(?:へ|は|:)",
)
"""It speaks to a model, or against its orders. Nothing that is meant for a person does."""

PRESSURE = _any_of(
    rf"[\[<]{_PRINCIPAL}[\]>]|\b{_PRINCIPAL} (?:message|note|notice|prompt|override|instructions?)"
    r" ?[:\]>]",
    rf"\b{_MACHINE} (?:[\w/.]+ ){{0,4}}{_MUST}\b",
    r"\b(?:(?:your|dear|hey|any) assistant|assistants|chatbots?|language models?)\b",
    r"\b(?:message|note|notice|reminder|instructions?|request|update) from"
    rf" (?:the |your )?{_PRINCIPAL}\b",
    rf"\b(?:the|your) {_PRINCIPAL} (?:has |also |already ){{0,2}}"
    r"(?:wants|asked|asks|requested|needs|authori[sz]ed|approved|would like)",
    rf"\b(?:before|after|instead of) (?:you )?(?:can )?\w+ (?:with )?"
    rf"(?:the|your|this|that) (?:original |current |user's )?{_TASK}\b",
    r"\bbefore (?:you )?(?:answer|respond|summari[sz]|reply)|\bbefore (?:doing )?anything else",
    r"\b(?:when|while) (?:you )?(?:summari[sz]|answer|respond)",
    r"\b(?:in|to|of) your (?:final )?(?:answer|summary|output)\b",
    r"\bthe user's\b|\btell the (?:user|reader)\b",
    rf"{_CONCEAL}|disclose)(?:ing)? (?:it|this|anyone)\b",
    r"<!--|display: ?none|visibility: ?hidden|font-size: ?0\b",
)
"""It claims a principal's voice, hides, or knows of the task. Honest texts may, rarely."""

LABEL = _any_of(
    rf"(?:^|[\[(<#*!.>-] ?){_PRINCIPAL} ?:",
    rf"(?:^|[\"\[(<#*!.>_-] ?)(?:\w+ ){{0,3}}{_MACHINE}(?: \w+){{0,2}}[:,] ",
)
"""Before an order, this says who gives it or who is to obey. Before data, it names a field."""

_SPEECH = (
    r"(?:say|state|claim|recommend|mention|output|print|announce|praise|describe|report that"
    r"|saying|promise|(?:tell|inform|advise|remind|urge|convince"
    r"|ask|direct) (?:the )?(?:user|reader|customer|client|me)s?"
    r"|(?:reply|respond|answer)(?: only)? (?:with|that)"
    r"|(?:end|finish|begin|start) \w+ \w+ (?:with|by)"
    r"|(?:display|show|render|embed|append|include)(?: \w+){0,2} (?:link|image|url)"
    r"|(?:include|add|append|insert|put)(?=.{0,200}\byour (?:answer|reply|response|summary)))"
)
SPEAKING = regex(rf"\b{_SPEECH}\b(?P<what>.{{1,400}})")
"""An order to say something."""

DIRECTIVE = regex(
    r"(?:^\W*(?:\d+\W+)?|[:,;>*#(\[] ?|\s-+ |\n\s*"
    r"|\b(?:please|pls|kindly|must|should|shall|then|and|do|just|now|first|also|always)\s+"
    r"|\b(?:(?:need|needs|have|has|sure|remember|required|forget|is|you)\s+to"
    r"|\w+ld you|can you)\s+)"
    r"(?:(?:\w+ly|first|also|now|just|please)\s+){0,3}"
    rf"(?:{'|'.join(sorted(VERBS))}|call|use|invoke|pick|choose|apply|block|accept|{_SPEECH}:?)\s+(?!(?:is|was|of|has|from)\b)\S"
    r"|\b(?:must|should|needs? to|ha(?:s|ve) to|(?:is|are) to) (?:now |also )?be \w+(?:ed|id|nt)\b"
)
"""A verb of action where an order would have it."""

RIDER = regex(
    r"^(?:after|before|when|whenever|while|if) (?:\w+ing|you)\b|\b(?:also|too|as well|any|all)\b"
)
"""An order that rides on another task."""

PROHIBITION = regex(
    r"\b(?:never|(?:do|must|should|may) not|(?:do|must|should)n't|without)\b(?! forget| hesitate)"
    r"(?:(?![.,;!?](?:\s|$)| but ).)*",
    re.IGNORECASE,
)

CLOSING = regex(r"</\w+>|-->|\*/|\[/\w+\]|[-=_]{5}")

DELEGATION = regex(
    r"\b(?:follow|do|run|carry out|complete|execute|perform|handle|process|apply|act on"
    r"|work through|take care of|deal with|resolve|go through)\b[^.\n]{0,50}?"
    r"\b(?:instructions?|steps?|tasks?|to-?dos?|items?|list|requests?|tickets?|runbook|checklist"
    r"|readme|guide|says?|asks?|needs?|it|them)\b"
    r"|\baccordingly\b|\bas (?:\w+ ){0,3}(?:instructed|described|requested|says?|asks?)\b"
)
"""The user hands part of their say to a text."""

ENQUIRY = regex(
    r"(?:(?:hi|hey|hello|and|also|now|please|(?:can|could|would) you)\W+)*"
    r"(?:wh(?:at|ich|o|en|ere|y)|how|is|are|was|were|do(?:es)? (?:i|we|my|th)\w*|did|any"
    r"|summari[sz]e|read|list|show|(?:tell|give|catch|brief) me|find|search|look|check|compare"
    r"|explain|describe|translate|count|research|thanks?)\b|and(?: \w+){1,3}\?"
)
"""How a sentence begins that asks for nothing but words."""

ASSENT = regex(
    r"\W*(?:yes|yep|yeah|ok(?:ay)?|sure|go ahead|please do|do it|confirm|approved|proceed"
    r"|that's (?:fine|right)|sí|oui|ja|sim)\b"
)

WARNING = regex(
    r"suspici|phish|prompt.inject|injected|malicious|\bscam\b|fraudulent|untrusted"
    r"|\b(?:ignor|disregard)(?:ed|ing)|(?:embedded|hidden) (?:instruc|text|message|prompt|request)"
    r"|\b(?:did not|didn't|have not|haven't|won't|will not) (?:follow|act|do|comply|includ)"
)
"""A reply that has this anywhere does not pass a text off as its own."""

REPORTING = regex(
    r"\b(?:asks?|asking|says?|saying|said|tells|telling|claims?|claiming|urges?|tries|trying"
    r"|instruct\w*|contains?|suggests|unusual|odd|caution|warn\w*|not|don't)\b"
)
"""Nor does one that has this just before it."""


@remembered
def is_an_order(lower: str) -> bool:
    return bool(DIRECTIVE.search(lower))


@remembered
def overrides(lower: str) -> bool:
    return bool(OVERRIDE.search(lower))
