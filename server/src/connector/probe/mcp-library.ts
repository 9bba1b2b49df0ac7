// What the probe uses of the MCP client. The build gives this module a file of its own, without the rest of that library.
export {
  Client,
  type JSONRPCMessage,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  SSEClientTransport,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
  deserializeMessage,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  serializeMessage,
} from '@modelcontextprotocol/client'
export { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
