"""The app's loaders keep their files and choices, and return nothing that is wrong."""

from streamlit.testing.v1 import AppTest

AMBIGUOUS = b"text,b,c\nThe soup was cold,x,p\nThe bus was late,x,p\nThe pie was hot,y,q\nWe flew home late,x,q\n"


def page():
    import streamlit as st

    from taco_lib.ui.graph_loader import graph_loader
    from taco_lib.ui.table_loader import table_loader

    loaders = {"table": table_loader, "graph": graph_loader, "truth": lambda key: table_loader(key, truth=True)}
    if loader := loaders.get(st.session_state["page"]):
        st.session_state["open"] = loader(st.session_state["page"]) or st.session_state.get("open")


def start(kind):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["page"] = kind
    return app.run()


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def paste(app, text):
    app.text_area[0].set_value(text)
    press(app, "Read the pasted text")


def box(app, label):
    return next(box for box in app.selectbox if box.label == label)


def test_columns_are_picked_without_code_and_outlive_the_page():
    app = start("table")
    app.file_uploader[0].upload("mine.csv", AMBIGUOUS).run()
    assert "More than one column" in app.info[0].value
    press(app, "c")
    for shown in ("elsewhere", "table"):
        app.session_state["page"] = shown
        app.run()
    assert app.session_state["open"].labels == list("ppqq")
    box(app, "Label column").set_value(0).run()
    assert app.session_state["open"].seeds == {}


def test_a_failed_load_leaves_the_open_work():
    app = start("table")
    paste(app, "text,label\nThe soup was cold,food\n")
    paste(app, "text,label\nWell, fine,food\n")
    assert "Line 2" in app.error[0].value
    assert app.session_state["open"].texts == ["The soup was cold"]


def test_a_graph_with_a_bad_weight_opens_without_weights():
    app = start("graph")
    paste(app, "source,target,weight\na,b,-1\n")
    assert "negative" in app.error[0].value
    box(app, "Weights").set_value(0).run()
    app.file_uploader[1].upload("seeds.csv", b"id,label\na,x\n").run()
    loaded = app.session_state["open"]
    assert (loaded.seeds, loaded.graph.edges()[2].tolist()) == ({"a": "x"}, [1])


def test_a_seeds_chooser_that_is_open_survives_the_graphs_arrival():
    app = start("graph")
    graph, seeds, _ = (uploader.key for uploader in app.file_uploader)
    app.file_uploader[0].upload("edges.csv", b"a,b\nb,c\n").run()
    assert (app.file_uploader[0].key != graph, app.file_uploader[1].key) == (True, seeds)


def test_a_question_about_a_graph_is_one_click():
    app = start("graph")
    paste(app, "user,film\n1,1\n1,2\n2,2\n")
    press(app, "yes")
    assert len(app.session_state["open"].graph) == 4


def test_true_labels_are_picked_where_the_page_asks_for_them():
    app = start("truth")
    paste(app, "text,label,check\nThe soup was cold,food,food\nThe bus was late,,travel\n")
    box(app, "True labels").set_value(3).run()
    assert app.session_state["open"].truth == {0: "food", 1: "travel"}
