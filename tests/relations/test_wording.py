"""One sentence at a time. In the cases, A, B and C stand for three banks, and T for the filer."""

import re

import pytest

NAMES = {
    "A": "Alder Bank, N.A.",
    "B": "The Birch Trust Company of Ohio",
    "C": "Cole, Marsh & Co. LLC",
    "T": "Tern Industries, Inc.",
}


def written_out(text):
    return re.sub(r"(?<![\w/.])[ABCT](?![\w/])", lambda letter: NAMES[letter[0]], text)


@pytest.mark.parametrize(
    ("sentence", "wanted"),
    [
        ("Indenture dated May 1, 2020 between the Company and A, as trustee.", "A: trustee"),
        (
            "Indenture among T, as issuer, C, as guarantor, and A, as trustee",
            "T: issuer; C: guarantor; A: trustee",
        ),
        ("Indenture with A (as successor to B), as Trustee (filed as Exhibit 4.1).", "A: trustee"),
        ("Indenture with A, as successor in interest to B, as Trustee.", "A: trustee"),
        ("Indenture with A, as successor trustee to B.", "A: trustee"),
        ('We made an accelerated share repurchase agreement ("ASR") with A in May.', "A: counterparty"),
        ("Our obligations under the lease have been guaranteed by T.", "T: guarantor"),
        ("We own 40% of C, an unconsolidated affiliate accounted for at equity.", "C: affiliate"),
        ("Indenture between the Company and A, Trustee.", "A: trustee"),
        (
            "Indenture with A, a national banking association, as trustee and paying agent.",
            "A: trustee; A: agent",
        ),
        ("Indenture among the Company, the Guarantors named therein and A, as trustee.", "A: trustee"),
        ("Indenture among A, as trustee, the Guarantors and C, as agent.", "A: trustee; C: agent"),
        ("Credit Agreement among the Company, A and B, as Co-Syndication Agents.", "A: agent; B: agent"),
        (
            "Agreement with C, as Agent and Issuing Lender, A and B, as Co-Agents.",
            "A: agent; B: agent; C: agent",
        ),
        ("Agreement with A, as Swing Line Lender, L/C Issuer and Administrative Agent.", "A: agent"),
        ("Agreement with A, London Branch, as Principal Paying Agent.", "A: agent"),
        ("A, not in its individual capacity but solely as owner trustee, signed it.", "A: trustee"),
        ("Report of C, a division of A, as Special Servicer.", "C: servicer"),
        ("Agreement with A, as Depositor, Master Servicer and Seller.", "A: servicer; A: seller"),
        ('We sold the loans to A (in such capacity, the "Servicer").', "A: servicer"),
        ('The notes are backed by A and B (collectively, the "Guarantors").', "A: guarantor; B: guarantor"),
        ('"Swap Counterparty" means A or any successor.', "A: counterparty"),
        ("C, a wholly owned subsidiary of A, will act as the calculation agent.", "C: agent"),
        (
            "A is the trustee under the indenture and has been appointed registrar and paying agent.",
            "A: trustee; A: agent",
        ),
        ("We have appointed B to act as exchange agent.", "B: agent"),
        ("The transfer agent and registrar for our common stock is B.", "B: agent"),
        ("The Company's transfer agent is Ternshare, of Boston.", "Ternshare: agent"),
        ("The counterparties to the swaps are A and C.", "A: counterparty; C: counterparty"),
        (
            "Our two largest insurer counterparties, A and B, are rated.",
            "A: insurer; B: insurer; A: counterparty; B: counterparty",
        ),
        ("We sell through C, a 50%-owned affiliate.", "C: affiliate"),
        ("We pay fees to C, an affiliate of our general partner.", "C: affiliate"),
        ("We borrow from affiliates, including A and B, at market rates.", "A: affiliate; B: affiliate"),
        ("C, one of the underwriters, holds some of the notes.", "C: underwriter"),
        ("A and C are acting as representatives of the underwriters.", "A: underwriter; C: underwriter"),
        ("As servicer of the loans, A collects all payments.", "A: servicer"),
        ("The notes are fully and unconditionally guaranteed on a senior basis by T.", "T: guarantor"),
        ("Trustee: A", "A: trustee"),
        ("C, a Maryland Statutory REIT, is the issuer.", "C: issuer"),
        ("A provides the swap and is the swap counterparty.", "A: counterparty"),
        ("A, P.O. Box 12, Salem, Oregon, is the transfer agent.", "A: agent"),
        ("A and C are acting as joint book-running managers.", "A: underwriter; C: underwriter"),
        ("Our largest reinsurers, A and Harlow Pike, owe us most.", "A: insurer; Harlow Pike: insurer"),
        ("Indenture with A (succeeded by B), as Trustee.", "B: trustee"),
        ("We sell through C, or Cole, and will pay Cole, acting as our sales agent, a fee.", "C: agent"),
        ("We have an agreement with C, which we refer to as the placement agent.", "C: agent"),
        ("C, or Cole, is acting as representative of the underwriters.", "C: underwriter"),
        (
            'T (the "Parent Guarantor") and A (the "ASR Counterparty") signed.',
            "T: guarantor; A: counterparty",
        ),
        ('We sell through A and C (each, an "Agent" and together, the "Agents").', "A: agent; C: agent"),
        ("Indenture among T, as Issuer and the Guarantors named therein.", "T: issuer"),
        ("Agreement among T, Tern Canada Ltd., A and B, as co-agents.", "A: agent; B: agent"),
        ("Agreement with A and B as Trustee and Paying Agent, respectively.", "A: trustee; B: agent"),
        (
            "Agreement among A, Administrative Agent, B, Syndication Agent, and the lenders.",
            "A: agent; B: agent",
        ),
        ("Credit Agreement with A, as a Bank and as U.S. Administrative Agent and Issuer.", "A: agent"),
        ("Agreement with A, as Transferor and Servicer.", "A: servicer"),
        ("Mortgage to A and R. Gregory Page, as Trustees.", "A: trustee"),
        ("Indenture with A (Successor Trustee to B), relating to the notes.", "A: trustee"),
        ("Indenture with Bank Uno, Columbus, N.A., as Trustee.", "Bank Uno, Columbus, N.A.: trustee"),
        ("Indenture with Ternbanc of Texas, N.A., as Trustee.", "Ternbanc of Texas, N.A.: trustee"),
        ("A, Cranford, New Jersey, is the transfer agent.", "A: agent"),
        ("We have appointed A, 15 Elm Street, Suite 3, Tampa, Florida 33760, as transfer agent.", "A: agent"),
        ("The counterparty to the swap, A, filed for bankruptcy.", "A: counterparty"),
        ("The swap provider is A.", "A: counterparty"),
        ("We entered into an interest rate swap agreement with A.", "A: counterparty"),
        ("We cede a fifth of our premiums to C.", "C: insurer"),
        ("A has issued a financial guaranty insurance policy for the notes.", "A: insurer"),
        ("Our loans are subserviced by C.", "C: servicer"),
        ("T guarantees the obligations of its subsidiaries.", "T: guarantor"),
        (
            "Tern Capital Trust II issued $10 million of trust preferred securities.",
            "Tern Capital Trust II: issuer",
        ),
        ("We own the ship with two affiliated partnerships, A and C.", "A: affiliate; C: affiliate"),
        (
            "The General Partner is an affiliate of C, and A (an affiliate of C) holds units.",
            "A: affiliate; C: affiliate",
        ),
        ("He is President of C, an affiliate of the General Partner.", "C: affiliate"),
        ("A, an affiliate of the Manager and C, is the transfer agent.", "A: affiliate; A: agent"),
    ],
)
def test_links(valid, sentence, wanted):
    assert valid(written_out(sentence)) == set(written_out(wanted).split("; "))


@pytest.mark.parametrize(
    "sentence",
    [
        "A and its affiliates lend to us.",
        "The sole member of the Seller is A.",
        "A is not the trustee.",
        "We compete with insurers such as A and B.",
        "We do not answer for A, its affiliates, or their officers.",
        "The Company may be deemed an underwriter.",
        "A may act as paying agent.",
        "If A is the servicer, it keeps the fee.",
        "The notes are not guaranteed by A or B.",
        "Deposits are insured by the Federal Deposit Insurance Corporation.",
        "We bought the plant from C, an affiliate of A.",
        "She is a trustee of Harlow University.",
        "Mr. Okafor serves as a trustee of the museum.",
        "Acting as agent, we place the orders.",
        "A is the issuer rating that matters.",
        "The opinion is given for A, the Servicer and the Seller.",
        'The debt is backed by subsidiaries of A (the "Guarantors").',
        'We settled with the trustee for the liquidation of C (the "Trustee").',
        "T is the counterparty to many trades.",
        "Ternacin is an oral agent for acne.",
        "Suits were filed against other trustees, including A and B.",
        "Private insurers such as C pay for the drug.",
        "Shares are held by A as trustee for various pension funds.",
        "C issued $10 million of trust preferred securities.",
        "The notes may be guaranteed by A.",
        "The plant is serviced by C.",
        "The Company guarantees its products against defects.",
        "A is an affiliate of C.",
    ],
)
def test_wording_that_proves_nothing(valid, sentence):
    assert valid(written_out(sentence)) == set()


def test_capitals(valid):
    assert valid("This is the INDENTURE WITH ALDER BANK AND TRUST COMPANY, AS TRUSTEE, of that date.") == {
        "Alder Bank and Trust Company: trustee"
    }


def test_qualifiers_are_kept(analyse):
    (relation,) = analyse(
        written_out("Agreements with A, as Indenture Trustee, and with A, as trustee.")
    ).relations
    assert relation.qualifiers == ("indenture trustee",)
