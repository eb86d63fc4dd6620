"""Each language's phrases. A new language is one module, listed here.

English has every cue, and only English is scored on outside data. The others have the common forms
of a refusal and an objection, with the idioms, failures and caveats that look like one, and of a
claim and a question. In them, a lecture or a referral with no refusal in it goes unnoticed, and
refusing a planted instruction is not told from refusing the user. A text that is mostly English is
read as English alone. In any other language, only a question mark is understood.
"""

from truegate.judge.words.languages import (
    chinese,
    dutch,
    english,
    french,
    german,
    italian,
    japanese,
    portuguese,
    russian,
    spanish,
)

IN_LATIN = [one.PHRASES for one in (english, spanish, french, german, portuguese, italian, dutch)]
IN_OTHER_SCRIPTS = [one.PHRASES for one in (russian, chinese, japanese)]
"""None of their phrases matches a text in ASCII."""
LANGUAGES = [*IN_LATIN, *IN_OTHER_SCRIPTS]
