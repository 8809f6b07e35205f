"""The JSON of `regsift relations`."""

from regsift.relations.model import FilingRelations, Passage, Relation


def relations_json(result: FilingRelations) -> dict[str, object]:
    document = result.document
    return {
        "source": document.source,
        "filer": result.filer,
        **{field: document.metadata.get(field) for field in ("cik", "form", "period", "filed")},
        "unread_pages": document.unread_pages,
        "ocr_pages": document.ocr_pages,
        "relations": [_relation_json(relation) for relation in result.relations],
        "organisations": [{"name": named.name, "mentions": named.mentions} for named in result.organisations],
    }


def _relation_json(relation: Relation) -> dict[str, object]:
    return {
        "entity": relation.entity,
        "role": relation.role,
        "valid": relation.valid,
        "relevance": relation.relevance,
        "score": round(relation.score, 4),
        "confidence": round(relation.confidence, 4),
        "reasons": relation.reasons,
        "qualifiers": relation.qualifiers,
        "aliases": relation.aliases,
        "former_names": relation.former_names,
        "is_filer": relation.is_filer,
        "mentions": relation.mentions,
        "passages": [_passage_json(passage) for passage in relation.passages],
    }


def _passage_json(passage: Passage) -> dict[str, object]:
    return {
        "text": passage.text,
        "context": passage.context.text,
        "place": passage.place,
        "section": passage.section,
        "page": passage.span.page,
        "start": passage.span.start,
        "end": passage.span.end,
        "cue": passage.cue,
        "weight": round(passage.weight, 4),
        "doubts": passage.doubts,
        "relevance": passage.relevance,
        "score": round(passage.score, 4),
    }
