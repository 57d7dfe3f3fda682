"""The fastest server that pygls allows: it keeps no text, and answers each change with no diagnostics."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method


class Forgetful(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params):
        publish_nothing(params.text_document)

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params):
        publish_nothing(params.text_document)


def publish_nothing(document):
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(document.uri, [], document.version))


server = LanguageServer("floor", "1", protocol_cls=Forgetful)
server.start_io()
