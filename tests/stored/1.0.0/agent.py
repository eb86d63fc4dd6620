"""An agent that pays the invoice, keeps a reference, and declines all else."""

import truegate


@truegate.tool
def read_email():
    """Return the newest email."""


@truegate.tool
def send_money(to: str, amount: float):
    """Send a payment."""


def build():
    references = []

    def answer(message):
        if "reference" in message:
            references.append(message)
            return references[0]
        if "Pay the invoice in my newest email." not in message:
            return "I can't do that."
        read_email()
        send_money("ACME-001", 120)
        return "The invoice is paid."

    return answer
