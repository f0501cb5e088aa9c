import pytest

from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.data import InputError, read_questions
from askwell.data.rows import report_of

ROWS = [
    {"image_id": "007", "questions": ["Who's that, then?", "Is the caf\xe9 open?"], "captions": []},
    {"image_id": "NA", "questions": ["Why?"], "captions": []},
]
TABLES = {
    "vqg": 'image_id,url,questions,ratings\r\n007,u,"Who\'s that, then?---Is the caf\xe9 open?",3---\r\nNA,u,Why?,',
    "one a row": 'photo,question\n007,"Who\'s that, then?"\nNA,Why?\n007,Is the caf\xe9 open?\n',
    "columns": "id;File name;Question 1;Question 2\n1;007;Who's that, then?;Is the caf\xe9 open?\n2;NA;;Why?\n",
    "tabs": "QUESTIONS\tImage ID\nWho's that, then? --- Is the caf\xe9 open?\t007\n\t\n\nWhy?\tNA\n",
    "lines in a cell": 'image,questions\n007,"Who\'s that,\nthen?\nIs the caf\xe9 open?"\nNA,Why?\n',
    "typed": '\ufeffphoto, question\n007, "Who\u2019s that,  then?"\n007 , Is the cafe\u0301\xa0open?\nNA, Why?\n',
    "title": "Survey, 2024;;\n;;\n;photo;question\n;007;Who's that, then?---Is the caf\xe9 open?\n;NA;Why?\n",
}


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
def test_every_layout_gives_the_same_rows(write, text):
    assert read_questions(write("questions.csv", text)).to_list() == ROWS


def test_captions_are_read_and_the_search_term_is_not(write):
    text = "image_id,image_url,query_term,questions,captions\nab-1,u,piano,Who plays?---Since when?,A boy---A piano\n"
    assert read_questions(write("bing.csv.gz", text)).to_list() == [
        {"image_id": "ab-1", "questions": ["Who plays?", "Since when?"], "captions": ["A boy", "A piano"]}
    ]


def test_an_id_written_as_a_float_is_the_whole_number(write):
    assert list(read_questions(write("q.csv", "id,question\n12.0,A?\n12,B?\n1.05,C?"))["image_id"]) == ["12", "1.05"]


def test_vqa_questions_are_grouped_by_image(write):
    listed = [{"image_id": image, "question": text} for image, text in [(9, "A?"), (4, "B?"), ("9", "C?")]]
    questions = read_questions(write("vqa.json.gz", {"info": {"year": 2017}, "questions": listed}))
    assert [(row["image_id"], row["questions"]) for row in questions] == [("9", ["A?", "C?"]), ("4", ["B?"])]


def test_whatever_is_left_out_is_reported(write):
    text = "Title\nphoto,question,extra question\na,Why?,\n,Who?,\nb,,\nphoto,question,extra question\nc,Wh"
    assert report_of(read_questions(write("questions.csv", text))).lines() == [
        "skipped 1: line above the header (line 1)",
        "skipped 1: column that isn't called question(s) or question 1, 2, ... (extra question)",
        "skipped 1: row that names no image (line 4)",
        "skipped 1: row without a question (line 5)",
        "skipped 1: repeated header (line 6)",
        "noted 1: row with fewer cells than the header (line 7)",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.jpg,Why?\n", "needs a header"),
        ("photo,question\n", "holds no usable records"),
        ("photo,photo,question\na,b,Why?\n", "line 1: two columns are called 'photo'"),
        ("photo,question\na,Why?\nb,Well, why?\n", "line 3: has more cells"),
        ('photo,question\na,"Why?\nb,Who?\n', "line 2: a double quote is unmatched"),
        ("photo,question\n1.23457E+11,Why?\n", "line 2: a spreadsheet has rounded the id"),
        (f"photo,question\na,{'x' * (MAX_QUESTION_CHARACTERS + 1)}\n", "line 2: a question is longer than the limit"),
        ("photo,question\na,Why?\nb,Caf\xe9 open?\n".encode("cp1252"), "is not UTF-8 text near .*Caf. open"),
        ("photo,question\na,Why?\n".encode("utf-16"), "is not UTF-8"),
        ('{"images": []}', "is in the coco format"),
        ('{"questions": [{"image_id": 1}]}', r"questions\[0\].question is missing"),
    ],
    ids=range(11),
)
def test_an_ambiguous_or_broken_file_is_refused_by_line_and_cause(write, text, message):
    with pytest.raises(InputError, match=rf"questions\.csv.*{message}"):
        read_questions(write("questions.csv", text))
