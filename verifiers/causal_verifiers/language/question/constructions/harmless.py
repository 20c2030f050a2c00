"""Words that are known to leave the problem as it is: greetings, headings, instructions on format.

These rules are the only place where text is passed over, so each either lists all of its words
or accepts only a stretch with no variable and no loaded word in it.
"""

from collections.abc import Iterator

from causal_verifiers.errors import Unreadable
from causal_verifiers.language.parsing.grammar import Scanned
from causal_verifiers.language.question import lexicon
from causal_verifiers.language.question.constructions.names import is_word, one_word
from causal_verifiers.language.question.sentence import NUMBER, SYMBOL, Context, grammar
from causal_verifiers.language.question.spelling import fold
from causal_verifiers.language.question.statements import OpeningRemark, Statements

_LONGEST_STRETCH = 80
_NUMBERED = lexicon.word_set(
    "homework exercise question problem chapter section part quiz decimal decimals digits"
)
_SELECTING = frozenset(["who", "whose", "only", "among"])  # "we are studying students who were admitted"
_OF_THE_PROBLEM = frozenset(["data", "variables", "edges", "arrows", "graph"])
_STOPS = (",", ":", "?", "-", ")")


def _names_a_variable(sentence: Scanned, index: int) -> bool:
    word = sentence.words[index]
    ordinary = word in lexicon.FORMAT_WORDS or word in lexicon.FUNCTION_WORDS or word in lexicon.LINKS
    return index in sentence.known_ends and (not ordinary or sentence.known_ends[index] != [index + 1])


def _free_words(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    words = sentence.words
    for index in range(start, min(len(words), start + _LONGEST_STRETCH)):
        word = words[index]
        if word in lexicon.LOADED_WORDS or _names_a_variable(sentence, index):
            return
        if word == "yes" and not {"or", "/"} & {*words[index - 1 : index + 2]}:
            return  # outside "yes or no", it may say when to answer yes
        if word in lexicon.SINGULAR_VERBS and word not in lexicon.NOUN_LIKE_VERBS | lexicon.FUNCTION_WORDS:
            return
        if index + 1 == len(words) or words[index + 1] in (*_STOPS, "if", "and", "or", "otherwise"):
            yield index + 1, 25


def _framing_words(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    for index in range(start, min(len(sentence.words), start + _LONGEST_STRETCH)):
        if sentence.words[index] not in lexicon.FRAMING_WORDS:
            return
        yield index + 1, 0 if sentence.words[index + 1 : index + 2] in ((":",), (",",)) else 4


def _chatter(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    words = sentence.words
    for index in range(start, min(len(words), start + _LONGEST_STRETCH)):
        numbered = not _NUMBERED.isdisjoint(words[max(index - 3, 0) : index + 2])
        numbering = numbered and words[index] in (NUMBER, SYMBOL) and index not in sentence.known_ends
        if words[index] in ("only", "part") and not _OF_THE_PROBLEM.isdisjoint(words):
            return  # "this is only part of the graph"
        if _names_a_variable(sentence, index) or not (numbering or words[index] in lexicon.CHATTER_WORDS):
            return
        if index + 1 == len(words) or words[index + 1] in _STOPS:
            yield index + 1, 25 if index == start else 10


def _is_topic(word: str) -> bool:
    grammatical = word in lexicon.FUNCTION_WORDS or word in lexicon.DETERMINERS or word in lexicon.LINKS
    return is_word(word) and not (
        grammatical or word in lexicon.LOADED_WORDS or word in lexicon.DISTANCING_WORDS
    )


def _no_meaning(context: Context, start: int, end: int) -> None:
    return None


grammar.scanned("topic_words", *one_word(_is_topic))(_no_meaning)
grammar.scanned("free_words", _free_words)(_no_meaning)
grammar.scanned("framing_words", _framing_words, lexicon.FRAMING_WORDS.__contains__)(_no_meaning)
grammar.scanned("chatter", _chatter)(_no_meaning)


def _remark(sentence: Scanned, start: int) -> Iterator[tuple[int, int]]:
    return (span for span in _free_words(sentence, start) if "=" not in sentence.words[start : span[0]])


@grammar.scanned("remark_words", _remark)
def remark_words(context: Context, start: int, end: int) -> None:
    """A remark about the setting may not share even one word with a variable."""
    used = {word for name in context.variables.names() for word in fold(name).split() if len(word) > 3}
    if not used.isdisjoint(map(fold, context.sentence.tokens[start:end])):
        raise Unreadable("It seems to say something about a variable.")


@grammar.rule(
    "sentence",
    "[<pleasantry> ,/-/!] (i/we (am/are/have/work/run/teach/study/need/want/keep/was/were)"
    " | my/our/this/here)"
    " {remarks:remark_words} (,/- {remarks:remark_words})* [:]",
    cost=15,
)
def opening_remark(remarks: list[None]) -> Statements:
    """Says who is asking, or why. After the first premise it could be about one, so it must come before."""
    return [OpeningRemark()]


grammar.phrase(
    "pleasantry",
    "hi/hello/hey/greetings [there/all/everyone/team/folks] | good morning/afternoon/evening"
    " | ok/okay/alright",
    "(thanks/cheers/thx/ty | thank you | many thanks) [a lot | so/very much] [in advance]"
    " [for the/your/any help]",
    "dear assistant/all/colleague/colleagues/team/ai/model | (best | kind/best regards) [, <topic_words>]"
    " | hi/hello/hey assistant",
    "[just] [a/one] quick q | good/great question",
    "please/pls/plz | good luck | any help [is | would be] appreciated | help",
    "[just] [a/one] quick/simple/short [causal] question/one/check [for you]",
    "can/could you [please] help [me] [out | with this [one]] [please]",
    "sorry (to bother you | for the <framing_words> | if this is basic/obvious/simple)",
)
grammar.phrase("yes_or_no", "(yes | <quotation> | true) (or | '/') (no | <quotation> | false) [only]")
grammar.phrase("yes_or_no", "'yes/no' | 'y/n' | 'true/false'")
grammar.phrase(
    "instruction_verb",
    "answer/reply/respond/explain/give/put/write/end/start/begin/format/output/return/think/reason/show",
    "provide/state/keep/be/use/say/wrap/finish/conclude/justify/enclose/place/include/round/express/print",
    "choose/select/pick/solve/read/work/present/report/check/make/take/follow/analyze/analyse/limit/walk",
    "do not | let us | remember to | one/single word | no explanation/need/preamble",
)
grammar.phrase(
    "instruction",
    "[please/just/only/first/then/finally/now/briefly/carefully/also/and [,]]* <instruction_verb> [:]"
    " [<free_words>]",
    "you are/will/must/should <free_words>",
    "(your | the) [final] answer/response/reply/output/task/job/goal/reasoning <free_words>",
    "the last/first/final line <free_words>",
    "(at/in the end | on the last/final line | when [you are] done/finished) [,] <instruction>",
    cost=1,
)
grammar.phrase(
    "instruction",
    "[just/only] [answer [with]] [a] [simple] <yes_or_no> [answer] [only] [,] [please]",
    "list/name/give (them all | all of them | every one | just one | one)",
    "(formatted/written like/as | (in/using the | in this) format/form [:] | for example [,] | e.g. [,]"
    " | like) <example_answer>",
    "[and] why [or why not | not] | [and] how come",
    "if not/so/no [,] (why [not] | explain [why] [not] | what/which [set] would [work]"
    " | give/suggest a/one set that works/does/is)",
    "[please] answer/reply/say [with] (yes | <quotation>) if (so | it/they is/are/does/do | true) [,]"
    " [and/or] (no | <quotation>) (otherwise | if not)",
    "[or/and] [just] <report> [that] <none> [,] <if_none>",
    "<if_none> [,] [just/please] <report> [that] <none>",
    "or <report> ([that] <none> | if there is none | that it is not identifiable)",
    "[answer] yes/no [,] (or/and | '/') yes/no [,] (and/plus/with why | and/plus/with <free_words>)",
)
grammar.phrase(
    "example_answer", "'{' <any_word_as_variable> (, <any_word_as_variable>)* [, .+] '}'", "<quotation>"
)
grammar.phrase("report", "say/answer/write/state/reply/show/return/output [with] | tell me")
grammar.phrase(
    "if_none",
    "if (there is/are (none | not one/any | no [such/valid] <answer_noun>) | it is not possible"
    " | impossible)",
    "if (none | no [such/valid] <answer_noun>) [exists/exist/works]",
)
grammar.phrase("none", "so | none [exists] | there is none | <quotation> | no such <answer_noun> exists")
grammar.phrase(
    "occasion",
    "class/course/homework/thesis/dissertation/exam/quiz/project/paper/assignment/lecture/textbook/seminar",
    "problem set",
)
grammar.phrase("answer_noun", "set/sets/path/paths/formula/expression/graph")
grammar.phrase(
    "background",
    "(i am | we are) studying/learning/preparing/new/stuck/confused/curious [<free_words>]",
    "[this is | it is] from/for my/our/a/an <topic_words>* <occasion>",
    "(i/we have a [quick] question | i/we need [some] help) [<free_words>]",
    cost=lambda shape, start, end: 1 if _SELECTING.isdisjoint(shape.words[start:end]) else None,
)
grammar.phrase(
    "closed_world",
    "there <be> no other/further/additional/more [causal/direct] <structure_noun> [<in_the_graph>]",
    "no other/further [causal/direct] <structure_noun> [exist/exists | <be> present/involved]",
    "(these/those are | that is | this is) (all [[of] the <structure_noun>]"
    " | the only [causal] <structure_noun>) [<in_the_graph>]",
    "that/this is the whole/entire/complete/full (<graph_noun> | story/picture) | that is it/everything",
    "nothing else (matters | is going on | is connected/related/involved | affects/causes anything [else])",
    "the <graph_noun> is complete/acyclic/correct/faithful",
    "(no [other/further] confounding | no [other] hidden/unmeasured/unobserved/latent"
    " confounding/confounders) [at all]",
    "there <be> no [other] (confounding | <hidden_adjective> confounding/confounders/causes) [at all]",
    "nothing else is <in_the_graph> | there are no [other] confounders",
    "nothing else/more | no [other] confounders | no other/further/more <structure_noun>",
    "(all [the] | the/these) (relations/relationships/mechanisms/equations | effects/edges/arrows) are"
    " deterministic/direct/directed/causal",
    "everything is deterministic | the <graph_noun> is deterministic",
    "faithfulness [holds] | [the] [causal] markov [condition/property] and faithfulness [hold]",
    "[and] without any other/unmentioned factors or causal relationships",
    "(<article> | each) (arrow/edge | '->') means/denotes/indicates/represents [a] [direct]"
    " (causation/cause/causes | causal effect/link/influence)",
    "[the] (<two_headed_edge> | '<->') (means/denotes/marks/indicates/represents/mean/denote/represent"
    " | stands/stand for) <a_hidden_cause> [only]",
    cost=-3,
)
grammar.phrase(
    "structure_noun",
    "edge/edges/arrow/arrows/link/links/effects/causes/relationships/relations/connections/influences",
    "variables/factors/paths/confounders/dependencies",
)
grammar.phrase(
    "in_the_graph", "in (the/this/that/my/our) [above/given/following/same] <graph_noun> [above/below] | in g"
)
grammar.phrase("clause", "<closed_world>", "assume <closed_world>", "'(' <closed_world> ')'", means=[])

grammar.phrase("heading", "<framing_words> (, <framing_words>)* [, <closed_world>] ['(' <framing_words> ')']")
grammar.phrase(
    "heading",
    "<edges_heading>",
    "fact/premise/statement/rule/step <label>",
    "question/problem/exercise <label> '(' <numeral> mark/marks/point/points ')'",
)
grammar.phrase("harmless", "<pleasantry>", "<instruction>", "<background>")
grammar.phrase("harmless", "'(' <harmless> [. | ?] ')'")
grammar.phrase(
    "setting_noun",
    "graph/dag/admg/diagram/model/network/system/structure/scm/example/study/setting/world/scenario/experiment",
    "setup/problem/case/trial/cohort/analysis/dataset/simulation/pipeline/town/lab/company/plant/service",
)
